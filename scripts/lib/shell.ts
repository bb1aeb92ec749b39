import { spawnSync, type SpawnSyncOptions } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export const ROOT = join(import.meta.dirname, '..', '..');
export const CACHE = join(ROOT, '.cache');

/** Runs a program on the terminal, and throws if it fails. */
export function run(file: string, args: readonly string[], options: SpawnSyncOptions = {}): void {
  const { status, error } = spawnSync(file, args, { stdio: 'inherit', cwd: ROOT, ...options });
  if (status !== 0) throw new Error(`${[file, ...args].join(' ')} failed${error ? `: ${error.message}` : '.'}`);
}

/** Runs a dependency's command under this Node, with no shell between. */
export function runTool(
  dependency: string,
  command: string,
  args: readonly string[],
  options?: SpawnSyncOptions,
): void {
  const folder = join(ROOT, 'node_modules', dependency);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as {
    bin: string | Record<string, string>;
  };
  run(process.execPath, [join(folder, typeof bin === 'string' ? bin : (bin[command] ?? '')), ...args], options);
}

export function onPath(program: string): boolean {
  return (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, program)));
}

/** Windows keeps the files that the model process has open, so this waits for longer than that lingers. */
export function removeScratch(folder: string): void {
  rmSync(folder, { recursive: true, force: true, maxRetries: 20 });
}
