import { hash } from 'node:crypto';
import type { Core } from '../../base/core/core.ts';
import { listCommits, readTips } from '../../base/git/repository.ts';
import { readMeta, writeMeta } from '../../base/store/meta.ts';
import { hasCommit } from '../../records/commits/read.ts';
import type { OpenCheckout } from '../../records/projects/checkouts.ts';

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
export async function findBacklog(
  core: Core,
  { path, repository, project, tips: read }: OpenCheckout,
): Promise<Backlog> {
  const digest = (ends: readonly string[]): string => hash('sha256', [...ends, ...repository.shallow].join());
  const ends = await readTips(repository);
  const tips = digest(ends);
  if (tips === read) return { commits: [], tips };
  // Tips that were read to their end spare a walk of the whole history. Without them the answer is the same.
  const key = `checkout.ends.${path}`;
  const done =
    (JSON.parse(readMeta(core.store, key) ?? '[]') as string[][]).find((earlier) => digest(earlier) === read) ?? [];
  const kept = JSON.stringify([done, ends]);
  if (kept !== readMeta(core.store, key)) writeMeta(core.store, key, kept);
  const commits = await listCommits(repository, [...ends, ...done.map((id) => `^${id}`)]);
  return { commits: commits.filter((id) => !hasCommit(core.store, project.id, id)), tips };
}
