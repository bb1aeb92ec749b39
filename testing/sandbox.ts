import { spawn, spawnSync } from 'node:child_process';
import { closeSync, fstatSync, openSync, readdirSync, readFileSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { call } from '../main/core/api/call.ts';
import { openCore } from '../main/core/api/open.ts';
import { closeCore, type CoreOptions } from '../main/core/base/core/open.ts';
import type { Call } from '../shared/contract/index.ts';
import type { Notice } from '../shared/notices.ts';
import { tempDir, type Repo } from './repo.ts';

export const ROOT = join(import.meta.dirname, '..');
/** The built command. Run `npm run build` first; `npm test` does. */
export const CLI = join(ROOT, 'dist', 'cli.js');
/** The real model, downloaded once for all tests. */
export const MODELS = join(ROOT, '.cache', 'models');

/** Closing any descriptor of a file ends all of this process's locks on it, so a database's stays open for the test. */
function readBytes(file: string): string {
  if (process.platform === 'win32' || !/\.db(?:-shm)?$/.test(file)) return readFileSync(file, 'latin1');
  const descriptor = openSync(file, 'r');
  onTestFinished(() => closeSync(descriptor));
  const bytes = Buffer.alloc(fstatSync(descriptor).size);
  return bytes.toString('latin1', 0, readSync(descriptor, bytes));
}

/** A home of its own. With `model`, search uses the real model; without, it is by keyword. */
export function createHome({ model = false } = {}) {
  const user = tempDir();
  const home = join(user, '.continuum');
  const env = {
    ...(process.env as Record<string, string>),
    HOME: user,
    USERPROFILE: user,
    CONTINUUM_HOME: home,
    CONTINUUM_MODELS: model ? MODELS : join(home, 'models'),
  };
  const cli = (...args: string[]) =>
    spawnSync(process.execPath, [CLI, ...args], { env, cwd: user, encoding: 'utf8', maxBuffer: 1 << 28 });
  return {
    user,
    home,
    env,
    cli,
    json(...args: string[]) {
      const { status, stdout, stderr } = cli(...args, '--json');
      if (status !== 0) throw new Error(`continuum ${args.join(' ')} failed: ${stderr}`);
      return JSON.parse(stdout);
    },
    /** Starts a command that keeps running, and ends it with the test. */
    spawn(...args: string[]) {
      const child = spawn(process.execPath, [CLI, ...args], { env, cwd: user });
      const output = { stdout: '', stderr: '' };
      child.stdout.on('data', (chunk) => (output.stdout += chunk));
      child.stderr.on('data', (chunk) => (output.stderr += chunk));
      onTestFinished(() => void child.kill('SIGKILL'));
      return { child, output };
    },
    /** The files of the data folder that hold a text, in any letter case. */
    filesHolding: (text: string) =>
      readdirSync(home, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => join(entry.parentPath, entry.name))
        .filter((file) => readBytes(file).toLowerCase().includes(text.toLowerCase())),
  };
}

/** A home with the core open in this process, closed when the test ends. */
export function createSandbox({ model = false, ...options }: { model?: boolean } & CoreOptions = {}) {
  const home = createHome({ model });
  const notices: Notice[] = [];
  const core = openCore({ env: home.env, cwd: home.user, notify: (notice) => notices.push(notice), ...options });
  onTestFinished(() => closeCore(core));
  const run: Call = (name, input) => call(core, name, input);
  return {
    ...home,
    core,
    notices,
    call: run,
    /** Tracks the repositories, if any are given, and indexes everything. */
    async index(...repos: Repo[]) {
      if (repos.length > 0) await run('track', { paths: repos.map(({ dir }) => dir) });
      return run('index', { vectors: model });
    },
    memories: async () => (await run('list', { limit: 0 })).memories,
  };
}
