import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Repository } from './repository.ts';
import { runGit } from './run.ts';

/** The top of the innermost work tree that holds a path. */
export function workTreeOf(path: string): string | undefined {
  for (let dir = path; dir !== dirname(dir); dir = dirname(dir)) if (existsSync(join(dir, '.git'))) return dir;
  return undefined;
}

function contentOf(file: string): string {
  try {
    return readFileSync(file, 'utf8').trim();
  } catch {
    return '';
  }
}

/** Changes whenever HEAD moves, and seldom otherwise. It starts no process. */
export function headStamp({ dir, commonDir }: Repository): string {
  const own = resolve(dir, /^gitdir: (.+)/.exec(contentOf(join(dir, '.git')))?.[1] ?? '.git');
  const head = contentOf(join(own, 'HEAD'));
  const loose = head.startsWith('ref: ') ? contentOf(join(commonDir, head.slice('ref: '.length))) : head;
  const packed = loose || statSync(join(commonDir, 'packed-refs'), { throwIfNoEntry: false })?.mtimeMs;
  const tables = [...new Set([own, commonDir])].map((folder) => contentOf(join(folder, 'reftable', 'tables.list')));
  return [head, packed, ...tables].join();
}

/** The commit that is checked out, and its author date. Both are empty before the first commit. */
export async function readHead(repository: Repository): Promise<{ head: string; date: string }> {
  const args = ['log', '-1', '--format=%H %aI', '--ignore-missing', 'HEAD', '--'];
  const [head = '', date = ''] = (await runGit(repository, args, { allow: [128] })).trim().split(' ');
  return { head, date };
}
