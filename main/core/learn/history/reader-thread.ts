import { on, once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { fromFailure, type Failure } from '../../../../shared/errors.ts';
import { entryScript } from '../../../system/paths.ts';
import type { ReadingOrder } from './batches.ts';
import type { TracedExtraction } from './store-commit.ts';

/** A batch as JSON, which crosses threads faster than objects do. */
export type FromReader = { readonly batch: string } | { readonly failure: Failure };
/** `more` lets the thread send one further batch, so that memory stays flat when storing is the slower side. */
export type ToReader = 'more' | 'stop';

/** The same batches as `extractBatches`, made in another thread while this one stores them. */
export async function* extractBatchesInThread(
  order: ReadingOrder,
  signal?: AbortSignal,
): AsyncGenerator<TracedExtraction[]> {
  const workerData: ReadingOrder = { ...order, repository: { ...order.repository, env: { ...order.repository.env } } };
  const worker = new Worker(entryScript('reader'), { workerData, execArgv: [] });
  const exited = once(worker, 'exit').catch(() => undefined);
  const send = (message: ToReader): void => worker.postMessage(message);
  try {
    for await (const [message] of on(worker, 'message', { signal, close: ['exit'] }) as AsyncIterable<[FromReader]>) {
      if ('failure' in message) throw fromFailure(message.failure);
      send('more');
      yield JSON.parse(message.batch) as TracedExtraction[];
    }
  } finally {
    // The thread ends its own git processes; terminating it would leave them behind.
    send('stop');
    await exited;
  }
}
