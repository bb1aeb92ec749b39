// The thread that reads and extracts a long history.
import { logFailure, startLog } from '../system/log.ts';
import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { toFailure } from '../../shared/errors.ts';
import { extractBatches, type ReadingOrder } from '../core/learn/history/batches.ts';
import type { FromReader, ToReader } from '../core/learn/history/reader-thread.ts';

const BATCHES_AHEAD = 8;

const port = parentPort as MessagePort;
const send = (message: FromReader): void => port.postMessage(message);
const stop = new AbortController();
let allowed = BATCHES_AHEAD;
let resume: (() => void) | undefined;

// A thread that only exited would pass for one that had read everything.
startLog('reader', (error) => {
  send({ failure: toFailure(error) });
  process.exit(1);
});

port.on('message', (message: ToReader) => {
  if (message === 'stop') stop.abort();
  allowed++;
  resume?.();
});

try {
  for await (const batch of extractBatches(workerData as ReadingOrder, stop.signal)) {
    if (stop.signal.aborted) break;
    send({ batch: JSON.stringify(batch) });
    if (--allowed === 0) await new Promise<void>((resolve) => (resume = resolve));
  }
} catch (error) {
  if (!stop.signal.aborted) logFailure('reading', error);
  send({ failure: toFailure(error) });
}
port.unref();
