import { randomBytes } from 'node:crypto';
import type { Store } from './store.ts';

/** Small values of this computer alone, such as cursors. They are not in the log and do not sync. */
export function readMeta(store: Store, key: string): string | undefined {
  return store.sql<{ value: string }>('SELECT value FROM meta WHERE key = ?').get(key)?.value;
}

export function writeMeta(store: Store, key: string, value: string | null): void {
  if (value === null) store.sql('DELETE FROM meta WHERE key = ?').run(key);
  else store.sql('INSERT OR REPLACE INTO meta (key, value) VALUES (?, ?)').run(key, value);
}

export function readJsonMeta<T>(store: Store, key: string): T | undefined {
  const text = readMeta(store, key);
  return text === undefined ? undefined : (JSON.parse(text) as T);
}

export function deviceId(store: Store): string {
  const id = readMeta(store, 'device');
  if (!id) throw new Error('The store has no device id.');
  return id;
}

/** Leaves the present chain as it is and starts another, for when a copy of the store may be continuing it. */
export function becomeNewDevice(store: Store): void {
  writeMeta(store, 'device', randomBytes(6).toString('hex'));
}

export function listMeta(store: Store): [key: string, value: string][] {
  return store.sql<[string, string]>('SELECT key, value FROM meta').raw().all();
}
