// Finds a Node that is new enough, and provides one if need be. It runs on Nodes that nothing else here does.
'use strict';
const childProcess = require('child_process');
const fs = require('fs');
const os = require('os');
const path = require('path');

const ROOT = path.join(__dirname, '..');
const WINDOWS = process.platform === 'win32';

/** @param {number} minor The oldest 22.x that will do. @returns {boolean} */
function isNewEnough(minor) {
  const version = process.versions.node.split('.').map(Number);
  return (
    Number(version[0]) > 23 ||
    (version[0] === 22 && Number(version[1]) >= minor) ||
    (version[0] === 23 && Number(version[1]) >= 6)
  );
}

/** A clone keeps the runtime beside its other caches; an installed package keeps it in the data folder. @returns {string} */
function cacheFolder() {
  if (fs.existsSync(path.join(ROOT, 'tsconfig.json'))) return path.join(ROOT, '.cache', 'node');
  const home = (process.env.CONTINUUM_HOME || '~/.continuum').replace(/^~(?=$|[\\/])/, os.homedir());
  return path.resolve(home, 'runtime');
}

/** @param {string} folder @returns {string | undefined} */
function nodeIn(folder) {
  const name = WINDOWS ? 'node.exe' : 'node';
  const places = [path.join('bin', name), name, path.join('node_modules', 'node', 'bin', name)];
  return places.map((place) => path.join(folder, place)).find((file) => fs.existsSync(file));
}

/** Installs beside the cache and then renames, so that an interrupted download is never taken for a runtime. @param {string} folder @returns {void} */
function provide(folder) {
  process.stderr.write(
    'Continuum needs Node 22 or later and this is ' +
      process.version +
      '. Fetching Node 24 once, into ' +
      folder +
      '\n',
  );
  fs.mkdirSync(path.dirname(folder), { recursive: true, mode: 0o700 });
  const staging = folder + '-' + process.pid;
  // npm passes its own settings, such as --global, down to the scripts that it runs.
  const env = Object.assign({}, process.env, { npm_config_global: 'false', npm_config_ignore_scripts: 'false' });
  /** @type {import('child_process').SpawnSyncOptions} */
  const options = { stdio: ['ignore', 'ignore', 'inherit'], env: env };
  childProcess.spawnSync(
    'micromamba',
    ['create', '-y', '-q', '-p', staging, '-c', 'conda-forge', 'nodejs=24'],
    options,
  );
  if (!nodeIn(staging)) {
    fs.mkdirSync(staging, { recursive: true });
    fs.writeFileSync(
      path.join(staging, 'package.json'),
      JSON.stringify({ private: true, allowScripts: { node: true } }),
    );
    childProcess.spawnSync(
      'npm',
      ['install', '--prefix', '.', 'node@24'],
      Object.assign({ cwd: staging, shell: WINDOWS }, options),
    );
  }
  if (nodeIn(staging) && !fs.existsSync(folder)) fs.renameSync(staging, folder);
  else fs.rmSync(staging, { recursive: true, force: true });
}

/** Runs a script under a current Node, and ends as that ends. @param {string} script @param {string[]} args @returns {void} */
function rerun(script, args) {
  const folder = cacheFolder();
  if (!process.env.CONTINUUM_NODE && !nodeIn(folder)) provide(folder);
  const node = process.env.CONTINUUM_NODE || nodeIn(folder);
  if (!node) {
    process.stderr.write('Could not fetch a newer Node. Install Node 24, or set CONTINUUM_NODE to one.\n');
    process.exit(1);
  }
  // The child ends itself when this channel closes.
  const child = childProcess.spawn(node, [script].concat(args), {
    stdio: ['inherit', 'inherit', 'inherit', 'ipc'],
    env: Object.assign({}, process.env, { CONTINUUM_LAUNCHED: '1' }),
  });
  /** @type {NodeJS.Signals[]} */
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'];
  signals.forEach((signal) => process.on(signal, () => child.kill(signal)));
  child.on('error', (error) => {
    process.stderr.write('Could not run ' + node + ': ' + error.message + '\n');
    process.exit(1);
  });
  child.on('exit', (code, signal) => process.exit(signal ? 128 + os.constants.signals[signal] : code));
}

module.exports = { isNewEnough: isNewEnough, rerun: rerun };
