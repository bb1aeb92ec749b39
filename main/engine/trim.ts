import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import type { Store } from '../core/base/store/store.ts';

/** Longer than the caches of search last, so that they go too. */
const QUIET_MS = 35_000;

/**
 * V8 collects only when it allocates, so an idle process would keep the heap of its busiest moment for days.
 * Returns what to call at each sign of work.
 */
export function trimWhenIdle(store: () => Promise<Store | undefined>): () => void {
  const trim = async (): Promise<void> => {
    const db = (await store())?.db;
    if (db?.open) db.pragma('shrink_memory');
    setFlagsFromString('--expose-gc');
    (runInNewContext('gc') as (options: object) => void)({ type: 'major', flavor: 'last-resort' });
  };
  const timer = setTimeout(() => void trim(), QUIET_MS).unref();
  return () => void timer.refresh();
}
