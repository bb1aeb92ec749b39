import type { Core } from '../../base/core/core.ts';
import type { Place } from '../../base/git/branches.ts';
import { readCommits, type HistoryOptions, type RawCommit } from '../../base/git/history.ts';
import type { Repository } from '../../base/git/repository.ts';
import { ignoreGlobs } from '../../records/projects/ignore.ts';
import { UNREAD_GLOBS } from '../../text/file-roles.ts';

/** One pass of evolution over one folder. */
export interface Run {
  readonly core: Core;
  /** The project's id. */
  readonly project: string;
  readonly repository: Repository;
  /** The folder's row in `folders`. */
  readonly folder: number;
  /** Where this folder has each commit now. */
  readonly places: ReadonlyMap<string, Place>;
  /** The main line has lost nothing since the last run, and `places` does not list what it had then. */
  readonly onlyGrew: boolean;
  readonly signal?: AbortSignal;
}

export function unreadGlobs({ core, project }: Run): string[] {
  return [...ignoreGlobs(core, project), ...UNREAD_GLOBS];
}

export function readPatches(
  run: Run,
  commits: readonly string[],
  whole?: HistoryOptions['whole'],
): AsyncGenerator<RawCommit> {
  return readCommits(run.repository, commits, { skip: unreadGlobs(run), whole, signal: run.signal });
}
