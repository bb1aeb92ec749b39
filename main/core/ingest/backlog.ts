import { hash } from 'node:crypto';
import { hasCommit } from '../commits/commit.ts';
import type { Core } from '../core.ts';
import { listCommits, readTips } from '../git/repository.ts';
import type { OpenCheckout } from '../projects/checkouts.ts';

export interface Backlog {
  /** Unread commits, newest first. */
  readonly commits: readonly string[];
  /** The digest of the tips to store once they are read. */
  readonly tips: string;
}

/**
 * What a repository has and the store lacks. There is no cursor to lose: an interrupted run, a rewritten branch
 * and a pruned commit all come down to this difference.
 */
export async function findBacklog(core: Core, { repository, project, tips: read }: OpenCheckout): Promise<Backlog> {
  const ends = await readTips(repository);
  const tips = hash('sha256', [...ends, ...repository.shallow].join());
  if (tips === read) return { commits: [], tips };
  const commits = await listCommits(repository, ends);
  return { commits: commits.filter((id) => !hasCommit(core.store, project.id, id)), tips };
}
