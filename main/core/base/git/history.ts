import { describeError } from '../../../../shared/errors.ts';
import { LIMITS } from '../../../../shared/limits.ts';
import { globMatcher, plainGlobs } from '../../text/globs.ts';
import { exclusions } from './exclusions.ts';
import { LINE_LENGTH, parsePatches, type CommitPatch, type FilePatch } from './patch.ts';
import type { Repository } from './repository.ts';
import { SAFE_DIFF_ARGUMENTS, streamGit } from './run.ts';
import { splitStream } from './split.ts';
import { readBlobs } from './tree.ts';

/** One map gives both the format string and its parser. */
const FIELDS = { id: '%H', parents: '%P', author: '%aN', email: '%aE', date: '%aI', message: '%B' } as const;
const FIELD_NAMES = Object.keys(FIELDS) as (keyof typeof FIELDS)[];
const STATUS: Readonly<Record<string, FileChange['status']>> = { A: 'added', D: 'deleted', R: 'renamed' };

/** A commit as git has it, before redaction. */
export interface RawCommit {
  readonly id: string;
  readonly parents: readonly string[];
  readonly author: string;
  readonly email: string;
  readonly date: string;
  readonly message: string;
  readonly files: readonly FileChange[];
  readonly patches: readonly FilePatch[];
  /** The files that were asked for whole. */
  readonly versions?: readonly FileVersions[];
}

/** A file on both sides of a commit: null where it is not there, undefined where it was not read. */
export interface FileVersions {
  readonly path: string;
  readonly before?: string | null;
  readonly after?: string | null;
}

interface Header extends Omit<RawCommit, 'patches'> {
  readonly files: FileChange[];
  /** The ids of each file's contents, before and after. */
  readonly blobs: { readonly path: string; readonly ids: readonly string[] }[];
}

function toHeader(values: readonly string[]): Header {
  const fields = Object.fromEntries(FIELD_NAMES.map((name, i) => [name, values[i] ?? ''])) as Record<
    keyof typeof FIELDS,
    string
  >;
  return {
    ...fields,
    parents: fields.parents.split(' ').filter(Boolean),
    // Some imported histories have offsets such as +518:00, or no date at all.
    date: [fields.date, `${fields.date.slice(0, 19)}Z`].find((date) => Date.parse(date) >= 0) ?? '1970-01-01T00:00:00Z',
    files: [],
    blobs: [],
  };
}

/** Parses `diff-tree -z --raw`: a commit's fields, then for each file a `:modes status` field and its paths. */
export async function* parseHeaders(batches: AsyncIterable<string[]>): AsyncGenerator<Header> {
  let header: Header | undefined;
  let values: string[] = [];
  let status = '';
  let ids: string[] = [];
  for await (const pieces of batches) {
    for (const piece of pieces) {
      if (status) {
        if (values.push(piece) < (status === 'R' ? 2 : 1)) continue;
        const from = status === 'R' ? { from: values[0] } : {};
        header?.files.push({ path: piece, status: STATUS[status] ?? 'modified', ...from });
        header?.blobs.push({ path: piece, ids });
        [values, status] = [[], ''];
      } else if (values.length === 0 && /^\n?:/.test(piece)) {
        ids = piece.split(' ').slice(2, 4);
        status = piece.charAt(piece.lastIndexOf(' ') + 1);
      } else if (values.push(values.length === 0 ? piece.trim() : piece) === FIELD_NAMES.length) {
        if (header) yield header;
        [header, values] = [toHeader(values), []];
      }
    }
  }
  if (header) yield header;
}

export interface HistoryOptions {
  /** Globs of the files whose contents are never read. Their names are still listed. */
  readonly skip: readonly string[];
  /** The files to read whole as well: as the commit left them, and with `before` as it found them. */
  readonly whole?: { readonly wants: (path: string) => boolean; readonly before: boolean };
  readonly signal?: AbortSignal;
}

/** Commits for each pair of git processes. The first pair has fewer, so that the newest commits come at once. */
const FIRST_CHUNK = 500;
const CHUNK = 3_000;
/** How often a chunk's patches are resumed after a commit whose contents are missing. */
const RESUMPTIONS = 5;
const WHOLE_FILES = 40;
const FORMAT = ['-z', '--encoding=UTF-8', `--format=${Object.values(FIELDS).join('%x00')}`];
const DIFF_TREE = ['diff-tree', '--stdin', '--always', '--root', ...SAFE_DIFF_ARGUMENTS];
const RENAMES = ['-M', '-l300'];

export const lacksObject = (error: unknown): boolean =>
  /unable to read|promisor|lazy fetch|bad (tree )?object|not allowed/i.test(describeError(error));

const asInput = (ids: readonly string[]): string => `${ids.join('\n')}\n`;

async function readHeaders(repository: Repository, ids: readonly string[], signal?: AbortSignal): Promise<Header[]> {
  const read = async (...args: string[]): Promise<Header[]> => {
    const output = streamGit(repository, [...args, ...FORMAT], { input: asInput(ids), signal });
    const headers: Header[] = [];
    for await (const header of parseHeaders(splitStream(output, '\0', LIMITS.commitMessage * 8))) headers.push(header);
    return headers;
  };
  const unlessAborted = (next: () => Promise<Header[]>) => (error: unknown) =>
    signal?.aborted ? Promise.reject(error) : next();
  // Finding renames needs file contents and listing files needs trees. A partial clone may lack either.
  return read(...DIFF_TREE, '-r', '--raw', ...RENAMES)
    .catch(unlessAborted(() => read(...DIFF_TREE, '-r', '--raw', '--no-renames')))
    .catch(unlessAborted(() => read('log', '--no-walk=unsorted', '--stdin', '--no-notes', '--no-color')));
}

/** The patches of the commits whose contents are there, in order. */
async function* readPatches(
  repository: Repository,
  ids: readonly string[],
  pathspecs: readonly string[],
  signal?: AbortSignal,
): AsyncGenerator<CommitPatch> {
  const args = [...DIFF_TREE, ...RENAMES, '-p', '-U0', '--', ...pathspecs];
  let next = 0;
  for (let failures = 0; next < ids.length && failures <= RESUMPTIONS; failures++) {
    try {
      const output = streamGit(repository, args, { input: asInput(ids.slice(next)), signal });
      for await (const patch of parsePatches(splitStream(output, '\n', LINE_LENGTH * 8))) {
        next++;
        yield patch;
      }
    } catch (error) {
      // Anything but a missing object must stop the reading, or the commits would be stored without their diffs.
      if (!lacksObject(error)) throw error;
      yield { id: ids[next++] ?? '', files: [] };
    }
  }
}

/** For each commit in turn, the files that are wanted whole. */
async function* readVersions(
  repository: Repository,
  headers: readonly Header[],
  { skip, whole, signal }: HistoryOptions,
): AsyncGenerator<FileVersions[], undefined> {
  if (!whole) return;
  const isSkipped = globMatcher(skip.flatMap(plainGlobs));
  const isAbsent = (id: string): boolean => /^0+$/.test(id);
  const wanted = headers.map(({ blobs }) =>
    blobs.filter(({ path }) => whole.wants(path) && !isSkipped(path)).slice(0, WHOLE_FILES),
  );
  const names = wanted.flat().flatMap(({ ids }) => ids.slice(whole.before ? 0 : 1).filter((id) => !isAbsent(id)));
  const texts = readBlobs(repository, names, signal);
  const read = async (id = ''): Promise<string | null | undefined> => {
    try {
      return isAbsent(id) ? null : (await texts.next()).value;
    } catch (error) {
      // Some versions of git give up at the first object that a partial clone lacks.
      if (repository.partial && !signal?.aborted) return undefined;
      throw error;
    }
  };
  try {
    for (const files of wanted) {
      const versions: FileVersions[] = [];
      for (const { path, ids } of files)
        versions.push({ path, before: whole.before ? await read(ids[0]) : undefined, after: await read(ids[1]) });
      yield versions;
    }
  } finally {
    await texts.return(undefined);
  }
}

/** Streams commits in the given order, from one git process each for messages, patches and whole files. */
export async function* readCommits(
  repository: Repository,
  ids: readonly string[],
  options: HistoryOptions,
): AsyncGenerator<RawCommit> {
  const { skip, signal } = options;
  const pathspecsFor = exclusions(skip);
  let ahead: Promise<Header[]> | undefined;
  for (let start = 0, end = FIRST_CHUNK; start < ids.length; start = end, end += CHUNK) {
    const chunk = ids.slice(start, end);
    const headers = await (ahead ?? readHeaders(repository, chunk, signal));
    // git lists the next chunk while this one is worked on. If that fails, the next turn says so.
    ahead = end < ids.length ? readHeaders(repository, ids.slice(end, end + CHUNK), signal) : undefined;
    const listed = ahead?.catch(() => undefined);
    const paths = headers.flatMap(({ files }) => files.flatMap(({ path, from }) => (from ? [path, from] : path)));
    const patches = readPatches(repository, chunk, pathspecsFor(paths), signal);
    const wholes = readVersions(repository, headers, options);
    try {
      for (const { blobs, ...header } of headers) {
        const versions = (await wholes.next()).value;
        const patch = (await patches.next()).value as CommitPatch | undefined;
        if (patch && patch.id !== header.id) throw new Error(`git gave the patch of ${patch.id} for ${header.id}.`);
        if (repository.shallow.has(header.id)) yield { ...header, files: [], patches: [] };
        else yield { ...header, patches: patch?.files.filter(({ path }) => path) ?? [], versions };
      }
    } finally {
      await patches.return(undefined);
      await wholes.return(undefined);
      await listed;
    }
  }
}

export interface FileChange {
  readonly path: string;
  readonly status: 'added' | 'modified' | 'deleted' | 'renamed';
  readonly from?: string;
  /** Line counts; absent where the contents were not read. */
  readonly added?: number;
  readonly removed?: number;
}
