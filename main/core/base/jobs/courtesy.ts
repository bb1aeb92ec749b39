import { setTimeout as sleep } from 'node:timers/promises';
import type { Store } from '../store/store.ts';

const QUIET_MS = 800;
const lastAsked = new WeakMap<Store, number>();

/** Someone is waiting at the keyboard. */
export function noteUser(store: Store): void {
  lastAsked.set(store, performance.now());
}

/** A backfill calls this between its steps. It waits once, so that steady typing slows the work but never stops it. */
export async function giveWayToUser(store: Store, signal?: AbortSignal): Promise<void> {
  const left = (lastAsked.get(store) ?? -Infinity) + QUIET_MS - performance.now();
  if (left > 0) await sleep(left, undefined, { signal });
}
