import { setTimeout as sleep } from 'node:timers/promises';
import { toFailure } from '../../../shared/errors.ts';
import type { Core } from '../core.ts';
import { progressReporter } from '../ingest/progress.ts';
import { memoriesByNo, selectMemories } from '../memories/read.ts';
import { passageOf } from '../search/document.ts';
import { withLock } from '../store/lock.ts';
import type { Store } from '../store/store.ts';
import { EMBEDDING_MODEL, modelFolder } from './model.ts';
import { noteModelTrouble } from './status.ts';
import { saveVector, vectorTrouble } from './vectors.ts';

const BATCH_SIZE = 64;

export function hasUnembedded(store: Store): boolean {
  return store.sql('SELECT 1 FROM unembedded LIMIT 1').get() !== undefined;
}

export function countUnembedded(store: Store): number {
  return store.sql<{ n: number }>('SELECT count(*) AS n FROM unembedded').get()?.n ?? 0;
}

/** Embeds the memories that were stored last, so a new commit does not wait for a backfill. Returns how many. */
export async function embedBatch(core: Core): Promise<number> {
  const { store } = core;
  const tail = 'WHERE m.no IN (SELECT memory FROM unembedded ORDER BY memory DESC LIMIT ?)';
  const batch = selectMemories(store, tail, BATCH_SIZE);
  if (batch.length === 0) return 0;
  const vectors = await core.embedder.embed(
    batch.map((memory) => passageOf(store, memory)),
    { onDownload: (done, total) => core.notify({ type: 'progress', task: 'model', done, total, secondsLeft: null }) },
  );
  store.write(() => {
    batch.forEach(({ no, text }, i) => {
      // It may have been edited or forgotten while the model worked.
      if (memoriesByNo(store, [no])[0]?.text === text) saveVector(store, no, vectors[i] as Float32Array);
    });
  });
  return batch.length;
}

interface BacklogOptions {
  readonly signal?: AbortSignal;
  /** Whether to rest between batches. */
  readonly gentle?: () => boolean;
}

/** Embeds all that waits. Where the model cannot run it says why and returns, and keyword search goes on working. */
export async function embedBacklog(core: Core, { signal, gentle }: BacklogOptions = {}): Promise<number> {
  if (!hasUnembedded(core.store) || vectorTrouble(core.store)) return 0;
  if (!modelFolder(core.paths)) {
    const text = `Downloading the search model ${EMBEDDING_MODEL.id} from huggingface.co, once.`;
    core.notify({ type: 'message', level: 'info', text });
  }
  let done = 0;
  const work = async (): Promise<void> => {
    const report = progressReporter(core, 'vectors', countUnembedded(core.store));
    while (!signal?.aborted && hasUnembedded(core.store)) {
      const started = performance.now();
      report((done += await embedBatch(core)));
      noteModelTrouble(core, null);
      if (gentle?.()) await sleep(3 * (performance.now() - started), undefined, { signal });
    }
  };
  try {
    await withLock(core.paths.home, 'embed', work, { signal });
  } catch (error) {
    const { code, message } = toFailure(error);
    if (code !== 'unavailable') throw error;
    noteModelTrouble(core, message);
    core.notify({ type: 'message', level: 'warning', text: `${message} Search is by keyword until it can run.` });
  }
  return done;
}
