import { toFailure } from '../../../../shared/errors.ts';
import { logFailure } from '../../../system/log.ts';
import type { Core } from '../../base/core/core.ts';
import { hasCommitGraph, suitsCommitGraph, writeCommitGraph } from '../../base/git/commit-graph.ts';
import { readMeta, writeMeta } from '../../base/store/meta.ts';
import { hasCommits, lastCommitNumber } from '../../records/commits/read.ts';
import type { OpenCheckout } from '../../records/projects/checkouts.ts';

/** git walks so many commits in less time than it takes to start. */
const SHORT = 500;

/** Keeps what makes `why` quick in a long history, at most a short stretch behind. */
export async function refreshCommitGraph(core: Core, checkout: OpenCheckout, signal?: AbortSignal): Promise<void> {
  const { store, paths } = core;
  const { repository, project } = checkout;
  const [key, last] = [`graph.${project.id}`, lastCommitNumber(store)];
  const isRecent = Math.abs(last - Number(readMeta(store, key) ?? -Infinity)) < SHORT;
  if (isRecent && hasCommitGraph(paths.home, repository)) return;
  if (!suitsCommitGraph(repository) || !hasCommits(store, project.id, SHORT)) return;
  try {
    await writeCommitGraph(paths.home, repository, signal);
    writeMeta(store, key, String(last));
  } catch (error) {
    // The answers are the same without it.
    if (toFailure(error).code !== 'git') throw error;
    logFailure('commit graph', error);
  }
}
