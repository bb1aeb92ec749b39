/** The core's layers, and the folders of each. Every one may import only from those before it. */
const LAYERS = {
  text: [],
  base: ['process', 'store', 'config', 'git', 'syntax', 'embedding', 'core', 'log', 'jobs'],
  records: ['projects', 'commits', 'claims', 'memories', 'search', 'gate'],
  learn: [
    ...['identity', 'extract', 'evolution', 'history', 'notes', 'review'],
    ...['llm', 'documents', 'code', 'conversations', 'forge', 'journal', 'questions'],
  ],
  answer: [
    'status',
    'evidence',
    'why',
    'cross-project',
    'graph',
    'check',
    'change',
    'editor',
    'day',
    'context',
    'snapshot',
    'profile',
  ],
  manage: ['forget', 'reopen', 'projects', 'transfer', 'backup', 'sync', 'auth', 'ai-tools'],
  api: [],
};

const only = (name, from, allowed) => ({
  name,
  severity: 'error',
  from: { path: `^(${from})/` },
  to: { path: '^(main|renderer|shared|testing|scripts|bench)/', pathNot: `^(${allowed.join('|')})/` },
});

/** A folder that is not in the order can neither import from its siblings nor be imported. */
const ordered = (parent, folders) => [
  ...folders.map((folder, place) => ({
    name: `${folder}-imports-only-what-is-before-it`,
    severity: 'error',
    from: { path: `^${parent}/${folder}/` },
    to: { path: `^${parent}/`, pathNot: `^${parent}/(${folders.slice(0, place + 1).join('|')})/` },
  })),
  {
    name: 'every-folder-has-a-place-in-the-order',
    severity: 'error',
    from: {},
    to: { path: `^${parent}/`, pathNot: `^${parent}/(${folders.join('|')})/` },
  },
];

module.exports = {
  forbidden: [
    { name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } },
    { name: 'no-cycles-between-folders', severity: 'error', scope: 'folder', from: {}, to: { circular: true } },
    ...ordered('main/core', Object.keys(LAYERS)),
    ...Object.entries(LAYERS).flatMap(([layer, folders]) =>
      folders.length > 0 ? ordered(`main/core/${layer}`, folders) : [],
    ),
    {
      name: 'text-is-pure',
      severity: 'error',
      from: { path: '^main/core/text/' },
      to: { path: '^(main/system/|(node:)?(fs|os|net|child_process)($|/)|node_modules/better-sqlite3/)' },
    },
    only('shared-stands-alone', 'shared', ['shared']),
    only('the-extension-uses-shared', 'editors', ['shared']),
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
    tsPreCompilationDeps: true,
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '\\.test\\.tsx?$' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
