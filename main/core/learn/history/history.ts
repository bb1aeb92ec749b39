import { setTimeout as sleep } from 'node:timers/promises';
import type { Core } from '../../base/core/core.ts';
import { giveWayToUser } from '../../base/jobs/courtesy.ts';
import { progressReporter } from '../../base/jobs/progress.ts';
import { readCommit } from '../../records/commits/read.ts';
import { present } from '../../records/memories/present.ts';
import { memoriesOfCommit } from '../../records/memories/read.ts';
import { saveTips, type OpenCheckout } from '../../records/projects/checkouts.ts';
import { ignoreGlobs } from '../../records/projects/ignore.ts';
import { UNREAD_GLOBS } from '../../text/file-roles.ts';
import { findBacklog } from './backlog.ts';
import { extractBatchesInThread } from './reader-thread.ts';
import { storeCommit, type TracedExtraction } from './store-commit.ts';

export interface Ingested {
  readonly commits: number;
  readonly memories: number;
}

/** From this many commits on, a second thread earns its start-up. */
const THREAD_FROM = 300;
/** The engine, which can be interrupted, answers searches between transactions, so it keeps them short. */
const IN_BACKGROUND = { gather: 1, sliceMs: 20 };
const ALONE = { gather: 400, sliceMs: 400 };
/** More new commits than this are a backfill, which shows progress instead of each commit. */
const ANNOUNCE_LIMIT = 100;

function announce(core: Core, { project }: OpenCheckout, { commit }: TracedExtraction): void {
  const memories = memoriesOfCommit(core.store, project.id, commit.id).map((memory) => present(core.store, memory));
  const [subject = ''] = readCommit(core.store, project.id, commit.id)?.message.split('\n', 1) ?? [];
  core.notify({ type: 'commit', project: project.name, commit: commit.id, subject, memories });
}

/** Takes commits from the front of the queue and stores them in one transaction, until the time is up. */
function storeSlice(
  core: Core,
  project: string,
  queue: TracedExtraction[],
  milliseconds: number,
): { stored: TracedExtraction[]; memories: number } {
  return core.store.write(() => {
    const deadline = performance.now() + milliseconds;
    let [count, memories] = [0, 0];
    for (const extraction of queue) {
      memories += storeCommit(core, project, extraction);
      count++;
      if (performance.now() > deadline) break;
    }
    return { stored: queue.splice(0, count), memories };
  });
}

/** Reads the commits that the store lacks, newest first. Each batch is searchable as soon as it is stored. */
export async function ingestHistory(core: Core, checkout: OpenCheckout, signal?: AbortSignal): Promise<Ingested> {
  const backlog = await findBacklog(core, checkout);
  const total = backlog.commits.length;
  const report = progressReporter(core, 'history', total, checkout.project.name);
  const skip = [...ignoreGlobs(core, checkout.project.id), ...UNREAD_GLOBS];
  const extract = total > THREAD_FROM ? extractBatchesInThread : (await import('./batches.ts')).extractBatches;
  const pace = signal ? IN_BACKGROUND : ALONE;
  const waiting: TracedExtraction[] = [];
  let [commits, memories] = [0, 0];
  for await (const batch of extract({ repository: checkout.repository, ids: backlog.commits, skip }, signal)) {
    waiting.push(...batch);
    while (waiting.length >= Math.min(commits < THREAD_FROM ? 1 : pace.gather, total - commits) && commits < total) {
      const slice = storeSlice(core, checkout.project.id, waiting, pace.sliceMs);
      if (total <= ANNOUNCE_LIMIT && checkout.tips) for (const stored of slice.stored) announce(core, checkout, stored);
      memories += slice.memories;
      report((commits += slice.stored.length));
      // SQLite has no queue for writers, so another process only gets its turn in such a gap.
      await sleep(pace.sliceMs / 40);
      if (total > ANNOUNCE_LIMIT) await giveWayToUser(core.store, signal);
      signal?.throwIfAborted();
    }
  }
  if (commits < total) throw new Error(`Reading ${checkout.path} ended after ${commits} of ${total} commits.`);
  if (backlog.tips !== checkout.tips) saveTips(core, checkout.path, backlog.tips);
  return { commits, memories };
}
