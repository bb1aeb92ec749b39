// Every npm script starts here: it installs the dependencies if they are missing, then runs tasks/NAME.ts.
'use strict';
const { spawnSync } = require('child_process');
const { existsSync, statSync } = require('fs');
const { delimiter, dirname, join } = require('path');
const { pathToFileURL } = require('url');
const runtime = require('./runtime.cjs');

const root = join(__dirname, '..');
const [task = '', ...args] = process.argv.slice(2);

/** @returns {void} */
function installDependencies() {
  const installed = join(root, 'node_modules', '.package-lock.json');
  const lock = join(root, 'package-lock.json');
  const outdated =
    existsSync(installed) && existsSync(lock) && statSync(lock).mtimeMs > statSync(installed).mtimeMs + 60_000;
  if (existsSync(join(root, 'node_modules', 'esbuild')) && (!outdated || task === 'prepare')) return;
  process.stderr.write('Installing dependencies.\n');
  // No dependency needs its install script, and ONNX Runtime's would download CUDA libraries.
  const { status } = spawnSync(
    'npm',
    ['ci', '--ignore-scripts', '--include=dev', '--no-audit', '--no-fund', '--loglevel=error'],
    {
      cwd: root,
      stdio: ['ignore', 2, 2],
      shell: process.platform === 'win32',
      env: { ...process.env, npm_config_global: 'false' },
    },
  );
  if (status !== 0) process.exit(status || 1);
}

if (!process.env.CONTINUUM_LAUNCHED) installDependencies();
// From 22.18 on, Node runs TypeScript as it is.
if (runtime.isNewEnough(18)) {
  delete process.env.CONTINUUM_LAUNCHED;
  process.env.PATH = [dirname(process.execPath), join(root, 'node_modules', '.bin'), process.env.PATH].join(delimiter);
  process.argv.splice(2, 1);
  process.chdir(root);
  import(pathToFileURL(join(__dirname, 'tasks', `${task}.ts`)).href).catch((error) => {
    console.error(error instanceof Error ? error.message : error);
    process.exit(1);
  });
} else runtime.rerun(__filename, [task, ...args]);
