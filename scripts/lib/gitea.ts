import { copyFileSync, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE, onPath, run } from './shell.ts';

export const GITEA = join(CACHE, 'gitea');

/** Takes a real Gitea from conda-forge for the tests, once. Returns why there is none, if there is none. */
export function provideGitea(): string | undefined {
  if (existsSync(GITEA)) return undefined;
  if (process.platform === 'win32' || !onPath('micromamba')) return 'it needs micromamba, on Linux or macOS';
  console.error('Taking Gitea from conda-forge, once.');
  const unpacked = `${GITEA}-unpacked`;
  mkdirSync(CACHE, { recursive: true });
  rmSync(unpacked, { recursive: true, force: true });
  run('micromamba', ['create', '-y', '-q', '-p', unpacked, '-c', 'conda-forge', '--no-deps', 'gitea=1.25']);
  copyFileSync(join(unpacked, 'bin', 'gitea'), `${GITEA}-partial`);
  renameSync(`${GITEA}-partial`, GITEA);
  rmSync(unpacked, { recursive: true, force: true });
  return undefined;
}
