import { ContinuumError } from '../../../../shared/errors.ts';
import { LIMITS } from '../../../../shared/limits.ts';
import type { Core } from '../../base/core/core.ts';
import { exclusions } from '../../base/git/exclusions.ts';
import type { Repository } from '../../base/git/repository.ts';
import { gitLines, runGit, SAFE_DIFF_ARGUMENTS, streamGit } from '../../base/git/run.ts';
import { ignoreGlobs } from '../../records/projects/ignore.ts';
import { UNREAD_GLOBS } from '../../text/file-roles.ts';
import { parseDiff, type FileEdit } from '../../text/unified-diff.ts';

export interface Change {
  readonly edits: readonly FileEdit[];
  /** The files that it adds or edits, also those whose contents are not read. */
  readonly paths: readonly string[];
  /** The commits that it is made of. They may be known already, and are no precedent for themselves. */
  readonly commits: readonly string[];
}

const unreadIn = (core: Core, project: string): ((paths: readonly string[]) => string[]) =>
  exclusions([...ignoreGlobs(core, project), ...UNREAD_GLOBS]);

export function changeOfDiff(core: Core, project: string, diff: string): Change {
  const [edits, unread] = [parseDiff(diff), unreadIn(core, project)];
  if (edits.length === 0 && diff.trim() && !/^diff --git /m.test(diff))
    throw new ContinuumError(
      'invalid-input',
      'This is not a unified diff: no file has its "---" and "+++" lines.',
      'Give the output of git diff.',
    );
  const paths = edits.filter(({ hunks }) => hunks.some(({ added }) => added.length > 0)).map(({ path }) => path);
  return { edits: edits.filter(({ path }) => unread([path]).length === 0), paths, commits: [] };
}

/** A range is "A..B" or "A...B". One commit alone is its own change: the work tree is never given to git, which would run its filters. */
async function endsOf(repository: Repository, range: string): Promise<[from: string, to: string]> {
  const [, left, dots, right] = /^(.*?)(?:(\.{2,3})(.*))?$/.exec(range) ?? [];
  const resolve = async (name: string): Promise<string> => {
    const [id] = await gitLines(
      repository,
      ['rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`],
      { allow: [1, 128] },
    );
    if (!id)
      throw new ContinuumError(
        'not-found',
        `The repository has no commit "${name}".`,
        'Give a range such as main...HEAD.',
      );
    return id;
  };
  if (!dots) {
    const commit = await resolve(left || 'HEAD');
    const [parent] = await gitLines(repository, ['rev-parse', '--verify', '--quiet', `${commit}^`], { allow: [1] });
    // A first commit is a change to the empty tree.
    return [
      parent ?? (await runGit(repository, ['hash-object', '-t', 'tree', '--stdin'], { input: '' })).trim(),
      commit,
    ];
  }
  const [from, to] = await Promise.all([resolve(left || 'HEAD'), resolve(right || 'HEAD')]);

  return [dots === '...' ? (await runGit(repository, ['merge-base', from, to])).trim() : from, to];
}

/** With no range, what is staged. */
export async function changeInGit(
  core: Core,
  project: string,
  repository: Repository,
  range?: string,
): Promise<Change> {
  const ends = range === undefined ? undefined : await endsOf(repository, range);
  // In a hook of "git commit -a", what will be committed is in an index of its own.
  const options = { index: ends ? undefined : core.env.GIT_INDEX_FILE };
  const diff = ['diff', ...SAFE_DIFF_ARGUMENTS, '--no-relative', '-M', ...(ends ?? ['--cached'])];
  const listing = [
    ...(await runGit(repository, [...diff, '--name-status', '--no-renames', '-z', '--'], options)).matchAll(
      /(\w)\0([^\0]+)\0/g,
    ),
  ];
  const chunks: Buffer[] = [];
  let size = 0;
  const pathspecs = unreadIn(core, project)(listing.map(([, , path = '']) => path));
  for await (const chunk of streamGit(
    repository,
    [...diff, '-U0', '--src-prefix=a/', '--dst-prefix=b/', '--', ...pathspecs],
    options,
  )) {
    if ((size += chunk.length) > LIMITS.diff)
      throw new ContinuumError(
        'invalid-input',
        `The change is over the limit of ${LIMITS.diff >> 20} MB.`,
        'Check it in parts.',
      );
    chunks.push(chunk);
  }
  return {
    edits: parseDiff(Buffer.concat(chunks).toString()),
    paths: listing.flatMap(([, status, path = '']) => (status === 'D' ? [] : path)),
    commits: ends ? await gitLines(repository, ['rev-list', ends.join('..'), '--']) : [],
  };
}
