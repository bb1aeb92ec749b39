import { exclusions } from './exclusions.ts';
import type { Repository } from './repository.ts';
import { gitLines, once, runGit, streamGit } from './run.ts';
import { decode } from './split.ts';

const MAX_FILE_BYTES = 1_000_000;
const FEW_FILES = 10;

export interface TreeFile {
  readonly path: string;
  /** Absent when the file was deleted. */
  readonly blob?: string;
  /** What it held on the other side of a comparison. */
  readonly before?: string;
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
    return [...raw.matchAll(/:(\d+) (\d+) (\w+) (\w+) \w\0([^\0]+)\0/g)].map(
      ([, was = '', mode = '', before, blob, path = '']) => ({
        path,
        before: was.startsWith('100') ? before : undefined,
        blob: mode.startsWith('100') ? blob : undefined,
      }),
    );
  };
  const all = await list([]);
  const unread = exclusions(skip)(all.map(({ path }) => path));
  return unread.length > 0 ? list(unread) : all;
}

/** git is stopped at a very large object, and started again behind it. */
async function* streamBlobs(
  repository: Repository,
  names: readonly string[],
  signal?: AbortSignal,
): AsyncGenerator<string | undefined, undefined> {
  for (let next = 0; next < names.length;) {
    const input = names
      .slice(next)
      .map((name) => `${name.replace(/[\r\n]/g, '?')}\n`)
      .join('');
    const chunks = streamGit(repository, ['cat-file', '--buffer', '--batch=%(objecttype) %(objectsize)'], {
      input,
      signal,
    });
    let pending: Buffer = Buffer.alloc(0);
    const fill = async (length: number): Promise<void> => {
      const parts = [pending];
      for (let held = pending.length; held < length; held += parts.at(-1)?.length ?? 0) {
        const chunk = await chunks.next();
        if (chunk.done) throw new Error(`git ended before it gave ${names[next]}.`);
        parts.push(chunk.value);
      }
      if (parts.length > 1) pending = Buffer.concat(parts);
    };
    try {
      for (let size = 0; next < names.length && size <= MAX_FILE_BYTES; next++) {
        while (!pending.includes(10)) await fill(pending.length + 1);
        const start = pending.indexOf(10) + 1;
        const [, type, length] = /^(blob|tree|commit|tag) (\d+)\n$/.exec(pending.toString('latin1', 0, start)) ?? [];
        size = Number(length ?? 0);
        const end = type && size <= MAX_FILE_BYTES ? start + size + 1 : start;
        await fill(end);
        const bytes = pending.subarray(start, end - 1);
        pending = pending.subarray(end);
        yield type === 'blob' && size <= MAX_FILE_BYTES && !bytes.includes(0) ? decode(bytes) : undefined;
      }
    } finally {
      await chunks.return(undefined);
    }
  }
}

/** The text of each object, named by its id or as `commit:path`. Undefined for one that is missing, binary or very large. */
export async function* readBlobs(
  repository: Repository,
  names: readonly string[],
  signal?: AbortSignal,
): AsyncGenerator<string | undefined, undefined> {
  const texts = streamBlobs(repository, names, signal);
  // Several stages read the few files of a new commit. A partial clone may fail part of the way through.
  const isFew = names.length <= FEW_FILES && !repository.partial;
  const all = async (): Promise<(string | undefined)[]> => {
    const read = [];
    for await (const text of texts) read.push(text);
    return read;
  };
  yield* isFew ? await once(repository, names, all) : texts;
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
