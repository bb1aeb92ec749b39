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

/**
 * The text of each object, named by its id or as `commit:path`, from one git process. Undefined for one that is missing,
 * binary or very large.
 */
export async function* readBlobs(
  repository: Repository,
  names: readonly string[],
  signal?: AbortSignal,
): AsyncGenerator<string | undefined, undefined> {
  if (names.length === 0) return;
  const input = (list: readonly string[]): string => list.map((name) => `${name.replace(/[\r\n]/g, '?')}\n`).join('');
  const check = ['cat-file', '--buffer', '--batch-check=%(objecttype) %(objectname) %(objectsize)'];
  const blobs = (await gitLines(repository, check, { input: input(names), signal })).map((line) => {
    const [type, id = '', size] = line.split(' ');
    return type === 'blob' && Number(size) <= MAX_FILE_BYTES ? { id, size: Number(size) } : undefined;
  });
  const chunks = streamGit(repository, ['cat-file', '--buffer', '--batch=%(objectsize)'], {
    input: input(blobs.flatMap((blob) => blob?.id ?? [])),
    signal,
  });
  let pending: Buffer = Buffer.alloc(0);
  try {
    for (const blob of blobs) {
      if (!blob) {
        yield undefined;
        continue;
      }
      const start = String(blob.size).length + 1;
      while (pending.length <= start + blob.size) {
        const chunk = await chunks.next();
        if (chunk.done) throw new Error(`git ended before it gave ${blob.id}.`);
        pending = Buffer.concat([pending, chunk.value]);
      }
      const bytes = pending.subarray(start, start + blob.size);
      pending = pending.subarray(start + blob.size + 1);
      yield bytes.includes(0) ? undefined : decode(bytes);
    }
  } finally {
    await chunks.return(undefined);
  }
}

/** The contents of files. Binary and very large ones are passed over. */
export async function* readTexts(
  repository: Repository,
  files: readonly TreeFile[],
  signal?: AbortSignal,
): AsyncGenerator<{ path: string; text: string }> {
  const present = files.flatMap(({ path, blob }) => (blob ? { path, blob } : []));
  const paths = present.map(({ path }) => path).values();
  for await (const text of readBlobs(
    repository,
    present.map(({ blob }) => blob),
    signal,
  )) {
    const path = paths.next().value ?? '';
    if (text !== undefined) yield { path, text };
  }
}
