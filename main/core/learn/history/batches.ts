import { readCommits } from '../../base/git/history.ts';
import type { Repository } from '../../base/git/repository.ts';
import { MANIFESTS } from '../extract/dependencies.ts';
import { extractCommit } from '../extract/extract.ts';
import { readForeign } from '../extract/technologies.ts';
import { traceOfCommit } from '../extract/trace.ts';
import type { TracedExtraction } from './store-commit.ts';

export interface ReadingOrder {
  readonly repository: Repository;
  readonly ids: readonly string[];
  readonly skip: readonly string[];
}

const BATCH_SIZE = 100;
const BATCH_AGE_MS = 250;

/** Reads and extracts commits, and yields them in batches. */
export async function* extractBatches(order: ReadingOrder, signal?: AbortSignal): AsyncGenerator<TracedExtraction[]> {
  let batch: TracedExtraction[] = [];
  let started = performance.now();
  const isForeign = await readForeign(order.repository, signal);
  for await (const raw of readCommits(order.repository, order.ids, { skip: order.skip, whole: MANIFESTS, signal })) {
    if (
      batch.push({ ...extractCommit(raw, isForeign), trace: traceOfCommit(raw) }) < BATCH_SIZE &&
      performance.now() - started < BATCH_AGE_MS
    )
      continue;
    yield batch;
    [batch, started] = [[], performance.now()];
  }
  if (batch.length > 0) yield batch;
}
