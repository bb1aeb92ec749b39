import { setImmediate as yieldToEvents } from 'node:timers/promises';
import type { Core } from '../core/core.ts';
import { giveWayToUser } from './courtesy.ts';

/** Searches and other writers wait this long at most. */
const SLICE_MS = 25;

export interface Work {
  readonly core: Core;
  readonly signal?: AbortSignal;
}

const restedAt = new WeakMap<Work['core'], number>();

/** Lets other work in. After a slice's worth of steps it also waits for someone who is typing. */
export async function breathe({ core, signal }: Work): Promise<void> {
  await yieldToEvents();
  if (performance.now() - (restedAt.get(core) ?? -Infinity) >= SLICE_MS) {
    await giveWayToUser(core.store, signal);
    restedAt.set(core, performance.now());
  }
  signal?.throwIfAborted();
}

/** Works through a list in short transactions, and lets other work in between them. */
export async function inSlices<T>(run: Work, items: readonly T[], work: (item: T) => void): Promise<void> {
  for (let next = 0; next < items.length;) {
    const until = performance.now() + SLICE_MS;
    run.core.store.write(() => {
      do work(items[next++] as T);
      while (next < items.length && performance.now() < until);
    });
    await (next < items.length ? breathe(run) : yieldToEvents());
    run.signal?.throwIfAborted();
  }
}
