import { exclusions } from './exclusions.ts';
import type { Repository } from './repository.ts';
import { gitLines, runGit, streamGit } from './run.ts';
import { decode } from './split.ts';

const MAX_FILE_BYTES = 1_000_000;

export interface TreeFile {
  readonly path: string;
  /** Absent when the file was deleted. */
  readonly blob?: string;
}

export async function hasObject(repository: Repository, id: string): Promise<boolean> {
  const [line = ''] = await gitLines(repository, ['cat-file', '--batch-check'], { input: `${id}\n` });
  return !line.endsWith('missing');
}

/** The files that differ between two commits; with no `from`, all files. */
export async function changedFiles(
  repository: Repository,
  from: string | undefined,
  to: string,
  skip: readonly string[],
): Promise<TreeFile[]> {
  // The empty tree's id depends on the repository's hash function.
  const base = from ?? (await runGit(repository, ['hash-object', '-t', 'tree', '--stdin'])).trim();
  const list = async (pathspecs: readonly string[]): Promise<TreeFile[]> => {
    const raw = await runGit(repository, [
      'diff-tree',
      '-r',
      '-z',
      '--raw',
      '--no-renames',
      base,
      to,
      '--',
      ...pathspecs,
    ]);
    return [...raw.matchAll(/:\d+ (\d+) \w+ (\w+) \w\0([^\0]+)\0/g)].map(([, mode = '', blob, path = '']) => ({
      path,
      blob: mode.startsWith('100') ? blob : undefined,
    }));
  };
  const all = await list([]);
  const unread = exclusions(skip)(all.map(({ path }) => path));
  return unread.length > 0 ? list(unread) : all;
}

/** The contents of files, from one git process. Binary and very large ones are passed over. */
export async function* readTexts(
  repository: Repository,
  files: readonly TreeFile[],
  signal?: AbortSignal,
): AsyncGenerator<{ path: string; text: string }> {
  const input = (list: readonly TreeFile[]): string => list.map(({ blob }) => `${blob}\n`).join('');
  const present = files.filter(({ blob }) => blob);
  if (present.length === 0) return;
  const sizes = await gitLines(repository, ['cat-file', '--batch-check=%(objectsize)'], {
    input: input(present),
    signal,
  });
  const wanted = present
    .map((file, i) => ({ ...file, size: Number(sizes[i]) }))
    .filter(({ size }) => size <= MAX_FILE_BYTES);
  let [next, pending]: [number, Buffer] = [0, Buffer.alloc(0)];
  const args = ['cat-file', '--buffer', '--batch=%(objectsize)'];
  for await (const chunk of streamGit(repository, args, { input: input(wanted), signal })) {
    pending = Buffer.concat([pending, chunk]);
    for (let file = wanted[next]; file; file = wanted[++next]) {
      const start = String(file.size).length + 1;
      if (pending.length <= start + file.size) break;
      const bytes = pending.subarray(start, start + file.size);
      pending = pending.subarray(start + file.size + 1);
      if (!bytes.includes(0)) yield { path: file.path, text: decode(bytes) };
    }
  }
}
