import { LIMITS } from '../../../shared/limits.ts';
import type { FileChange } from '../commits/commit.ts';
import { LINE_LENGTH, parsePatches, type CommitPatch, type FilePatch } from './patch.ts';
import type { Repository } from './repository.ts';
import { SAFE_DIFF_ARGUMENTS, streamGit } from './run.ts';
import { splitStream } from './split.ts';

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
}

type Header = Omit<RawCommit, 'patches'> & { readonly files: FileChange[] };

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
  };
}

/** Parses `diff-tree -z --raw`: a commit's fields, then for each file a `:modes status` field and its paths. */
export async function* parseHeaders(batches: AsyncIterable<string[]>): AsyncGenerator<Header> {
  let header: Header | undefined;
  let values: string[] = [];
  let status = '';
  for await (const pieces of batches) {
    for (const piece of pieces) {
      if (status) {
        if (values.push(piece) < (status === 'R' ? 2 : 1)) continue;
        const from = status === 'R' ? { from: values[0] } : {};
        header?.files.push({ path: piece, status: STATUS[status] ?? 'modified', ...from });
        [values, status] = [[], ''];
      } else if (values.length === 0 && /^\n?:/.test(piece)) {
        status = piece.charAt(piece.lastIndexOf(' ') + 1);
      } else if (values.push(values.length === 0 ? piece.trim() : piece) === FIELD_NAMES.length) {
        if (header) yield header;
        [header, values] = [toHeader(values), []];
      }
    }
  }
  if (header) yield header;
}

/** Pathspecs that keep git from showing the contents of files that match `.gitignore`-like globs. */
export function excludePathspecs(globs: readonly string[]): string[] {
  return globs.flatMap((glob) => {
    const bare = glob.replace(/^\.?\/|\/$/g, '');
    const anywhere = glob.startsWith('/') || bare.startsWith('**/') ? bare : `**/${bare}`;
    return [`:(top,exclude,glob,icase)${anywhere}`, `:(top,exclude,glob,icase)${anywhere}/**`];
  });
}

export interface HistoryOptions {
  /** Globs of the files whose contents are never read. Their names are still listed. */
  readonly skip: readonly string[];
  readonly signal?: AbortSignal;
}

/** Streams commits in the given order from two git processes: one for messages and files, one for patches. */
export async function* readCommits(
  repository: Repository,
  ids: readonly string[],
  { skip, signal }: HistoryOptions,
): AsyncGenerator<RawCommit> {
  if (ids.length === 0) return;
  // Finding renames and making patches need file contents, which a partial clone would have to fetch.
  const renames = repository.partial ? ['--no-renames'] : ['-M', '-l300'];
  const run = (...args: string[]): AsyncGenerator<Buffer> =>
    streamGit(repository, ['diff-tree', '--stdin', '--always', '--root', ...renames, ...SAFE_DIFF_ARGUMENTS, ...args], {
      input: `${ids.join('\n')}\n`,
      signal,
    });
  const format = `--format=${Object.values(FIELDS).join('%x00')}`;
  const headers = parseHeaders(
    splitStream(run('-r', '--raw', '-z', '--encoding=UTF-8', format), '\0', LIMITS.commitMessage * 8),
  );
  const patches: AsyncGenerator<CommitPatch> | undefined = repository.partial
    ? undefined
    : parsePatches(splitStream(run('-p', '-U0', '--', ':/', ...excludePathspecs(skip)), '\n', LINE_LENGTH * 8));
  try {
    for await (const header of headers) {
      const patch = (await patches?.next())?.value as CommitPatch | undefined;
      if (patch && patch.id !== header.id) throw new Error(`git gave the patch of ${patch.id} for ${header.id}.`);
      if (repository.shallow.has(header.id)) yield { ...header, files: [], patches: [] };
      else yield { ...header, patches: patch?.files.filter(({ path }) => path) ?? [] };
    }
  } finally {
    await patches?.return(undefined);
  }
}
