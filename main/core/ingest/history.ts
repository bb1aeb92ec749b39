import { setImmediate as yieldToEvents } from 'node:timers/promises';
import { readCommit } from '../commits/commit.ts';
import type { Core } from '../core.ts';
import type { Extraction } from '../extract/extract.ts';
import { UNREAD_GLOBS } from '../extract/files.ts';
import { present } from '../memories/present.ts';
import { memoriesOfCommit } from '../memories/read.ts';
import type { OpenCheckout } from '../projects/checkouts.ts';
import { findBacklog } from './backlog.ts';
import { progressReporter } from './progress.ts';
import { extractBatchesInThread } from './reader-thread.ts';
import { storeCommit } from './store-commit.ts';

export interface Ingested {
  readonly commits: number;
  readonly memories: number;
}

/** From this many commits on, a second thread earns its start-up. */
const THREAD_FROM = 300;
/** More new commits than this are a backfill, which shows progress instead of each commit. */
const ANNOUNCE_LIMIT = 100;

function announce(core: Core, { project }: OpenCheckout, { commit }: Extraction): void {
  const memories = memoriesOfCommit(core.store, project.id, commit.id).map((memory) => present(core.store, memory));
  const [subject = ''] = readCommit(core.store, project.id, commit.id)?.message.split('\n', 1) ?? [];
  core.notify({ type: 'commit', project: project.name, commit: commit.id, subject, memories });
}

/** Reads the commits that the store lacks, newest first. Each batch is searchable as soon as it is stored. */
export async function ingestHistory(core: Core, checkout: OpenCheckout, signal?: AbortSignal): Promise<Ingested> {
  const backlog = await findBacklog(core, checkout);
  const total = backlog.commits.length;
  const report = progressReporter(core, 'history', total, checkout.project.name);
  const skip = [...core.config.read().ignore, ...UNREAD_GLOBS];
  const extract = total > THREAD_FROM ? extractBatchesInThread : (await import('./batches.ts')).extractBatches;
  let [commits, memories] = [0, 0];
  for await (const batch of extract({ repository: checkout.repository, ids: backlog.commits, skip }, signal)) {
    core.store.write(() => {
      for (const extraction of batch) memories += storeCommit(core, checkout.project.id, extraction);
    });
    if (total <= ANNOUNCE_LIMIT && checkout.tips) for (const extraction of batch) announce(core, checkout, extraction);
    report((commits += batch.length));
    await yieldToEvents();
    signal?.throwIfAborted();
  }
  if (commits < total) throw new Error(`Reading ${checkout.path} ended after ${commits} of ${total} commits.`);
  if (backlog.tips !== checkout.tips) {
    core.store.sql('UPDATE checkouts SET tips = ? WHERE path = ?').run(backlog.tips, checkout.path);
  }
  return { commits, memories };
}
