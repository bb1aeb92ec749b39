import type { Core } from '../../base/core/core.ts';
import { withCommitGraph } from '../../base/git/commit-graph.ts';
import type { Repository } from '../../base/git/repository.ts';
import { ignoreGlobs } from '../../records/projects/ignore.ts';
import { fileRole, UNREAD_GLOBS } from '../../text/file-roles.ts';
import { plainGlobs } from '../../text/globs.ts';
import type { Located } from './locate.ts';

/** The bounds of one look into a repository's history. */
export interface Search {
  readonly repository: Repository;
  /** Globs of the files that are never read. */
  readonly skip: readonly string[];
  /** Ends it. What was found by then is the answer. */
  readonly signal: AbortSignal;
}

export function searchFor(core: Core, { project, repository, path }: Required<Located>, limitMs: number): Search {
  const skip = [...ignoreGlobs(core, project.id), ...(fileRole(path) === 'generated' ? [] : UNREAD_GLOBS)];
  return { repository: withCommitGraph(core.paths.home, repository), skip, signal: AbortSignal.timeout(limitMs) };
}

/** The pathspec of the files in the same language as this one. */
export function languageOf(path: string): string {
  const ending = /\.\w+$/.exec(path)?.[0];
  return ending ? `:(top,glob)**/*${ending}` : `:(top,literal)${path}`;
}

/** The pathspecs of those of them that may be read. */
export function filesLike({ skip }: Search, path: string): string[] {
  return [languageOf(path), ...skip.flatMap(plainGlobs).map((glob) => `:(top,exclude,glob,icase)${glob}`)];
}

/** Work that only adds to an answer may run out of time, or meet the gaps of a partial clone. */
export function orNothing<T>({ repository, signal }: Search, work: Promise<T>): Promise<T | undefined> {
  return work.catch((error: unknown) => (signal.aborted || repository.partial ? undefined : Promise.reject(error)));
}
