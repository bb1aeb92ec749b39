import type { Store } from './store.ts';

interface Memo {
  version: string;
  /** By the first word of their keys, so that many of one sort do not push out the few of another. */
  readonly values: Map<string, Map<string, unknown>>;
  readonly expiry: NodeJS.Timeout;
}

const ENTRIES = 400;
/** An idle app gives the memory back. */
const KEPT_MS = 30_000;

const memos = new WeakMap<Store, Memo>();

/** Changes with each write, by any process. */
export function versionOf(store: Store): string {
  // The first number follows other processes' writes, and the second this connection's.
  return (
    store.sql<string>("SELECT data_version || ' ' || total_changes() FROM pragma_data_version").pluck().get() ?? ''
  );
}

function valuesOf(store: Store): Memo['values'] {
  const version = versionOf(store);
  const known = memos.get(store);
  if (known?.version === version) {
    known.expiry.refresh();
    return known.values;
  }
  clearTimeout(known?.expiry);
  const values: Memo['values'] = new Map();
  memos.set(store, { version, values, expiry: setTimeout(() => values.clear(), KEPT_MS).unref() });
  return values;
}

/** What `read` gave last time, unless anything has been written since. Not for use within a write, which may be undone. */
export function memo<T>(store: Store, key: string, read: () => T): T {
  const [sorts, [sort = '']] = [valuesOf(store), key.split(' ', 1)];
  const values = sorts.get(sort) ?? new Map<string, unknown>();
  sorts.set(sort, values);
  const value = values.has(key) ? (values.get(key) as T) : read();
  // A map keeps its order, so the first key is the one that was used longest ago.
  values.delete(key);
  if (values.set(key, value).size > ENTRIES) values.delete(values.keys().next().value as string);
  return value;
}

/** A write to tables that no kept value is read from, so all of them stay. */
export function writeAside(store: Store, work: () => void): void {
  store.write(() => {
    const known = memos.get(store);
    const isCurrent = known?.version === versionOf(store);
    work();
    if (isCurrent) known.version = versionOf(store);
  });
}
