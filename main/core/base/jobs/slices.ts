import { setImmediate as yieldToEvents } from 'node:timers/promises';
import type { Core } from '../core/core.ts';
import { giveWayToUser } from './courtesy.ts';

/** Searches and other writers wait this long at most. */
const SLICE_MS = 25;

export interface Work {
  readonly core: Core;
  readonly signal?: AbortSignal;
}

export async function breathe({ signal }: Work): Promise<void> {
  await yieldToEvents();
  signal?.throwIfAborted();
}

/** Works through a list in short transactions, and lets other work in between them. */
export async function inSlices<T>(run: Work, items: readonly T[], work: (item: T) => void): Promise<void> {
  for (let next = 0; next < items.length; await breathe(run)) {
    const until = performance.now() + SLICE_MS;
    run.core.store.write(() => {
      do work(items[next++] as T);
      while (next < items.length && performance.now() < until);
    });
    if (next < items.length) await giveWayToUser(run.core.store, run.signal);
  }
}
