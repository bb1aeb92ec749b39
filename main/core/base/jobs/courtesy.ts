import { setTimeout as sleep } from 'node:timers/promises';
import type { Store } from '../store/store.ts';

const QUIET_MS = 800;
/** Steady typing slows the work, but never stops it. */
const LONGEST_MS = 3_000;
const lastAsked = new WeakMap<Store, number>();

/** Someone is waiting at the keyboard. */
export function noteUser(store: Store): void {
  lastAsked.set(store, performance.now());
}

/** A backfill calls this between its steps. It waits for a pause in the typing. */
export async function giveWayToUser(store: Store, signal?: AbortSignal): Promise<void> {
  const latest = performance.now() + LONGEST_MS;
  const left = (): number => Math.min((lastAsked.get(store) ?? -Infinity) + QUIET_MS, latest) - performance.now();
  while (left() > 0) await sleep(left(), undefined, { signal });
}
