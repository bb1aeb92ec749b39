import { hash } from 'node:crypto';
import type { Core } from '../../base/core/core.ts';
import { readRefs } from '../../base/git/branches.ts';
import { listCommits, withContent } from '../../base/git/repository.ts';
import { hasCommit, stubCommits } from '../../records/commits/read.ts';
import { readEnds, saveEnds, type OpenCheckout } from '../../records/projects/checkouts.ts';

export interface Backlog {
  /** Unread commits, newest first. */
  readonly commits: readonly string[];
  /** The digest of the tips to store once they are read. */
  readonly tips: string;
}

/** Raised when more counts as unread, so that every history is walked once more. */
const READING = 2;

/**
 * What a repository has and the store lacks. There is no cursor to lose: an interrupted run, a rewritten branch
 * and a pruned commit all come down to this difference.
 */
export async function findBacklog(
  core: Core,
  { path, repository, project, tips: read }: OpenCheckout,
): Promise<Backlog> {
  const { store } = core;
  const digest = (ends: readonly string[]): string => hash('sha256', [READING, ...ends, ...repository.shallow].join());

  const ends = [...new Set((await readRefs(repository)).tips.values())].sort();
  const tips = digest(ends);
  if (tips === read) return { commits: [], tips };
  // Tips that were read to their end spare a walk of the whole history. Without them the answer is the same.
  const done = readEnds(store, path).find((earlier) => digest(earlier) === read) ?? [];
  saveEnds(store, path, [done, ends]);
  const commits = await listCommits(repository, [...ends, ...done.map((id) => `^${id}`)]);
  const stubs = new Set(stubCommits(store, project.id));
  const deepened = await withContent(
    repository,
    commits.filter((id) => stubs.has(id) && !repository.shallow.has(id)),
  );
  return { commits: commits.filter((id) => deepened.includes(id) || !hasCommit(store, project.id, id)), tips };
}
