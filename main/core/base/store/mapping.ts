import type { Store } from './store.ts';

const KEPT_MS = 30_000;
const timers = new WeakMap<Store, NodeJS.Timeout>();

export function unmapStore(store: Store): void {
  if (store.db.open) store.db.pragma('mmap_size = 0');
  clearTimeout(timers.get(store));
  timers.delete(store);
}

/**
 * A search reads a thousand scattered pages, which mapping spares a system call each. Mapped pages count as the
 * process's memory, so it lasts only while searches do. Windows cannot shorten a mapped file, and `forget` must.
 */
export function mapStoreForAWhile(store: Store): void {
  if (process.platform === 'win32' || timers.get(store)?.refresh()) return;
  store.db.pragma(`mmap_size = ${2 ** 30}`);
  timers.set(store, setTimeout(() => unmapStore(store), KEPT_MS).unref());
}
