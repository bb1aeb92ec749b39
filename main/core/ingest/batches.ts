import { extractCommit, type Extraction } from '../extract/extract.ts';
import { readCommits } from '../git/history.ts';
import type { Repository } from '../git/repository.ts';

export interface ReadingOrder {
  readonly repository: Repository;
  readonly ids: readonly string[];
  readonly skip: readonly string[];
}

const BATCH_SIZE = 100;
const BATCH_AGE_MS = 250;

/** Reads and extracts commits, and yields them in batches. */
export async function* extractBatches(order: ReadingOrder, signal?: AbortSignal): AsyncGenerator<Extraction[]> {
  let batch: Extraction[] = [];
  let started = performance.now();
  for await (const raw of readCommits(order.repository, order.ids, { skip: order.skip, signal })) {
    if (batch.push(extractCommit(raw)) < BATCH_SIZE && performance.now() - started < BATCH_AGE_MS) continue;
    yield batch;
    [batch, started] = [[], performance.now()];
  }
  if (batch.length > 0) yield batch;
}
