import { relative, sep } from 'node:path';
import type { Standing } from '../../../../shared/editor.ts';
import type { Core } from '../../base/core/core.ts';
import { readCommitted } from '../../base/git/blame.ts';
import { workTreeOf } from '../../base/git/head.ts';
import { runGit } from '../../base/git/run.ts';
import { hasComments } from '../../base/syntax/comments.ts';
import { readComments, type FoundComment } from '../../learn/code/comments.ts';
import { isIgnored } from '../../records/projects/ignore.ts';
import { absolutePath, projectAt } from '../../records/projects/resolve.ts';
import { fileRole } from '../../text/file-roles.ts';
import { ignoredCommits } from '../why/explain.ts';
import { MAX_FILE_BYTES, splitLines, type Located } from '../why/locate.ts';
import { readMerges } from '../why/merges.ts';
import { namesAmong, notesOnCode } from '../why/notes.ts';
import { orNothing, searchFor } from '../why/search.ts';
import { trace, type Trail } from '../why/trace.ts';

/** All that git has to say of an open file. */
export interface FileHistory extends Required<Located> {
  /** The last commit that changed it. While that stays, so does all the rest. */
  readonly last: string;
  readonly committed: readonly string[];
  /** One for each committed line. */
  readonly trails: readonly Trail[];
  readonly merges: ReadonlyMap<string, string>;
  /** The commits of `.git-blame-ignore-revs`. */
  readonly ignored: ReadonlySet<string>;
  readonly comments: readonly FoundComment[];
  readonly names: ReadonlySet<string>;
  /** git ignores it, as it does a dependency's files. */
  readonly isExcluded: boolean;
}

/** Lines that are not followed to their origin by then keep the last commit that was found. */
const TIME_LIMIT_MS = 1_500;

/** Whether a file is one to speak of. It starts no process. */
export function standingOf(core: Core, file: string, length: number): Standing {
  const absolute = absolutePath(core, file);
  const folder = workTreeOf(absolute);
  const path = relative(folder ?? absolute, absolute).replaceAll(sep, '/');
  if (!folder || path.startsWith('.git/')) return { state: 'unread', cause: 'This file is in no git work tree.' };
  const project = projectAt(core, absolute);
  if (!project) return { state: 'untracked', folder };
  if (isIgnored(core, project.id, path)) return { state: 'unread', cause: 'This file matches "ignore".' };
  if (length > MAX_FILE_BYTES || fileRole(path) === 'generated')
    return { state: 'unread', cause: 'This file is generated, or too large.' };
  return { state: 'tracked', project: project.name };
}

/** `known` is what was read before HEAD moved. */
export async function readHistory(core: Core, located: Required<Located>, known?: FileHistory): Promise<FileHistory> {
  const { repository, path, project } = located;
  const pathspec = `:(top,literal)${path}`;
  const last = await runGit(repository, ['rev-list', '-1', 'HEAD', '--', pathspec], { allow: [128] });
  if (known?.last === last) return known;
  const text = await readCommitted(repository, path);
  const committed = splitLines(text ?? '');
  const search = searchFor(core, located, TIME_LIMIT_MS);
  const isEmpty = committed.length === 0;
  const [trails = [], merges, ignored, names, excluded] = await Promise.all([
    isEmpty ? [] : orNothing(search, trace(search, path, new Map(committed.map((line, i) => [i + 1, line])))),
    isEmpty ? new Map<string, string>() : readMerges(search),
    ignoredCommits(repository),
    namesAmong(notesOnCode(core, project.id), located),
    text === undefined && runGit(repository, ['check-ignore', '--', `./${path}`], { allow: [1, 128] }),
  ]);
  const commits = new Set(trails.flatMap(({ steps }) => steps.map(({ commit }) => commit)));
  return {
    ...located,
    last,
    committed,
    trails,
    merges: new Map([...merges].filter(([commit]) => commits.has(commit))),
    ignored,
    comments: text && hasComments(path) ? await readComments(path, text) : [],
    names,
    isExcluded: Boolean(excluded),
  };
}
