import { setImmediate as yieldToEvents } from 'node:timers/promises';
import type { Core } from '../core.ts';
import { extractCommit, type Extraction } from '../extract/extract.ts';
import { UNREAD_GLOBS } from '../extract/files.ts';
import { readCommits } from '../git/history.ts';
import { present } from '../memories/present.ts';
import { memoriesOfCommit } from '../memories/read.ts';
import type { OpenCheckout } from '../projects/checkouts.ts';
import { findBacklog } from './backlog.ts';
import { progressReporter } from './progress.ts';
import { storeCommit } from './store-commit.ts';

export interface Ingested {
  readonly commits: number;
  readonly memories: number;
}

// A batch is one transaction and one turn of the event loop, so searches and other writers wait this long at most.
const BATCH_SIZE = 100;
const BATCH_AGE_MS = 250;
/** More new commits than this are a backfill, which shows progress instead of each commit. */
const ANNOUNCE_LIMIT = 100;

function announce(core: Core, { project }: OpenCheckout, { commit }: Extraction): void {
  const memories = memoriesOfCommit(core.store, project.id, commit.id).map((memory) => present(core.store, memory));
  const [subject = ''] = commit.message.split('\n', 1);
  core.notify({ type: 'commit', project: project.name, commit: commit.id, subject, memories });
}

/** Reads the commits that the store lacks, newest first. Each batch is searchable as soon as it is stored. */
export async function ingestHistory(core: Core, checkout: OpenCheckout, signal?: AbortSignal): Promise<Ingested> {
  const backlog = await findBacklog(core, checkout);
  const total = backlog.commits.length;
  const report = progressReporter(core, 'history', total, checkout.project.name);
  let [commits, memories, flushed] = [0, 0, performance.now()];
  let batch: Extraction[] = [];
  const flush = async (): Promise<void> => {
    if (batch.length === 0) return;
    core.store.write(() => {
      for (const extraction of batch) memories += storeCommit(core, checkout.project.id, extraction);
    });
    if (total <= ANNOUNCE_LIMIT && checkout.tips) for (const extraction of batch) announce(core, checkout, extraction);
    report((commits += batch.length));
    [batch, flushed] = [[], performance.now()];
    await yieldToEvents();
    signal?.throwIfAborted();
  };

  const skip = [...core.config.read().ignore, ...UNREAD_GLOBS];
  for await (const raw of readCommits(checkout.repository, backlog.commits, { skip, signal })) {
    batch.push(extractCommit(raw));
    if (batch.length >= BATCH_SIZE || performance.now() - flushed > BATCH_AGE_MS) await flush();
  }
  await flush();
  if (backlog.tips !== checkout.tips) {
    core.store.sql('UPDATE checkouts SET tips = ? WHERE path = ?').run(backlog.tips, checkout.path);
  }
  return { commits, memories };
}
