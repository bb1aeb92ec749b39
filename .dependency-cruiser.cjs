const only = (name, from, allowed) => ({
  name,
  severity: 'error',
  from: { path: `^(${from})/` },
  to: { path: '^(main|renderer|shared|testing|scripts|bench)/', pathNot: `^(${allowed.join('|')})/` },
});

module.exports = {
  forbidden: [
    { name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } },
    only('shared-stands-alone', 'shared', ['shared']),
    only('renderer-uses-shared', 'renderer', ['renderer', 'shared']),
    only('system-is-a-leaf', 'main/system', ['main/system', 'shared']),
    only('core-knows-no-shell', 'main/core', ['main/core', 'main/system', 'shared']),
    only('app-leaves-the-core-to-the-engine', 'main/app', ['main/app', 'main/system', 'shared']),
    {
      name: 'no-node-in-the-browser',
      severity: 'error',
      from: { path: '^(shared|renderer)/', pathNot: 'vite\\.config\\.ts$' },
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'electron-only-in-app',
      severity: 'error',
      from: { pathNot: '^main/app/' },
      to: { path: 'node_modules/electron/' },
    },
    {
      name: 'onnx-only-in-the-model-process',
      severity: 'error',
      from: { pathNot: '^main/model/' },
      to: { path: 'node_modules/(@huggingface/transformers|onnxruntime)' },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '\\.test\\.tsx?$' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
