import type { Store } from '../store/store.ts';
import type { StoredEvent } from './events.ts';
import { unpack, unpacked } from './pack.ts';

export function readPayload<T>(store: Store, no: number): T | undefined {
  const payload = store.sql<string | null>('SELECT payload FROM events WHERE no = ?').pluck().get(no);
  return payload ? (JSON.parse(unpack(payload)) as T) : undefined;
}

export function readEvent(store: Store, no: number): StoredEvent | undefined {
  const row = store.sql<StoredEvent>('SELECT * FROM events WHERE no = ?').get(no);
  return row && unpacked(row);
}

/** Whether a subject has any event, or one of this type. */
export function hasEvent(store: Store, subject: string, type?: string): boolean {
  const sql = 'SELECT 1 FROM events WHERE subject = ? AND type = coalesce(?, type)';
  return store.sql(sql).get(subject, type ?? null) !== undefined;
}

/** Changes whenever a subject gains an event, or loses one to a restore or a rollback. */
export function lastEventOfSubject(store: Store, subject: string): string {
  const sql = 'SELECT hex(hash) FROM events WHERE subject = +? ORDER BY no DESC LIMIT 1';
  return store.sql<string>(sql).pluck().get(subject) ?? '';
}

export function hasErased(store: Store, type: string): boolean {
  return store.sql('SELECT 1 FROM events WHERE payload IS NULL AND type = ?').get(type) !== undefined;
}

export function lastEventNumber(store: Store): number {
  return store.sql<number | null>('SELECT max(no) FROM events').pluck().get() ?? 0;
}

/** The last event of a project after a cursor, or the cursor. It reads only the end of the log. */
export function lastEventOf(store: Store, project: string, after: number): number {
  const sql = 'SELECT no FROM events WHERE no > ? AND project = ? ORDER BY no DESC LIMIT 1';
  return store.sql<number>(sql).pluck().get(after, project) ?? after;
}

export type EventHead = Pick<StoredEvent, 'no' | 'device' | 'type' | 'subject' | 'project'>;
const HEADS = 'SELECT no, device, type, subject, project FROM events';

/** The events of a type after a cursor. */
export function eventsOfType(store: Store, type: string, after = 0): EventHead[] {
  return store.sql<EventHead>(`${HEADS} WHERE no > ? AND type = ? ORDER BY no`).all(after, type);
}

/** The events after a cursor. */
export function eventsAfter(store: Store, after: number): EventHead[] {
  return store.sql<EventHead>(`${HEADS} WHERE no > ? ORDER BY no`).all(after);
}

/** The device that forgot something last. */
export function lastForgetter(store: Store): string | undefined {
  const sql = "SELECT device FROM events WHERE type GLOB '*.forgotten' ORDER BY clock DESC LIMIT 1";
  return store.sql<string>(sql).pluck().get();
}

/** Every event but these. */
export function eventsExcept(store: Store, numbers: readonly number[]): EventHead[] {
  const sql = `${HEADS} WHERE no NOT IN (SELECT value FROM json_each(?)) ORDER BY no`;
  return store.sql<EventHead>(sql).all(JSON.stringify(numbers));
}

export function erasedEvents(store: Store): number[] {
  return store.sql<number>('SELECT no FROM events WHERE payload IS NULL').pluck().all();
}

export function countEvents(store: Store): number {
  return store.sql<number>('SELECT count(*) FROM events').pluck().get() ?? 0;
}

export function countEventsByProject(store: Store): Map<string, number> {
  return new Map(store.sql<[string, number]>('SELECT project, count(*) FROM events GROUP BY project').raw().all());
}

export function countDevices(store: Store): number {
  return store.sql<number>('SELECT count(*) FROM chains').pluck().get() ?? 0;
}
