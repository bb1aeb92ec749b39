import { hash } from 'node:crypto';
import { deviceId } from '../store/meta.ts';
import type { Store } from '../store/store.ts';
import { pack, unpacked } from './pack.ts';

export interface EventDraft {
  readonly type: string;
  /** The id of what the event is about. Its state is the fold of all events with this subject. */
  readonly subject: string;
  /** The project's id, or '' for none. It is outside the payload, so an erased event still has it. */
  readonly project: string;
  readonly payload: object;
}

export interface Envelope {
  readonly device: string;
  readonly seq: number;
  /** Microseconds, but always past every event seen so far: a slow clock cannot undo what it has seen. */
  readonly clock: number;
  /** Wall time in milliseconds. */
  readonly time: number;
  readonly type: string;
  readonly subject: string;
  readonly project: string;
  readonly digest: Buffer;
}

export interface StoredEvent extends Envelope {
  readonly no: number;
  readonly hash: Buffer;
  /** JSON, or null once erased. */
  readonly payload: string | null;
}

/** By way of hex, which takes its buffer from Node's pool and is quicker than asking for one. */
export function payloadDigest(payload: string): Buffer {
  return Buffer.from(hash('sha256', payload), 'hex');
}

/** The chain covers a digest of the payload, so that text can be erased and the chain still verifies. */
export function chainHash(previous: Buffer | undefined, event: Envelope): Buffer {
  const { device, seq, clock, time, type, subject, project, digest } = event;
  const fields = [previous?.toString('hex') ?? '', device, seq, clock, time, type, subject, project];
  return payloadDigest(JSON.stringify([...fields, digest.toString('hex')]));
}

/** Stores an event and returns its row number. The caller keeps `chains` up to date. */
export function insertEvent(store: Store, event: Omit<StoredEvent, 'no'>): number {
  const { device, seq, clock, time, type, subject, project, digest, payload } = event;
  const { lastInsertRowid } = store
    .sql(
      `INSERT INTO events (device, seq, clock, time, type, subject, project, digest, hash, payload)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    )
    .run(device, seq, clock, time, type, subject, project, digest, event.hash, payload && pack(payload));
  return Number(lastInsertRowid);
}

export type ChainEnd = Pick<StoredEvent, 'device' | 'seq' | 'clock' | 'hash'>;

export function writeChainEnd(store: Store, end: ChainEnd): void {
  store.sql('INSERT OR REPLACE INTO chains VALUES (?, ?, ?, ?)').run(end.device, end.seq, end.clock, end.hash);
}

export function appendEvent(store: Store, time: number, draft: EventDraft): void {
  const device = deviceId(store);
  const own = store
    .sql<{ seq: number | null; hash: Buffer | null; clock: number | null }>(
      'SELECT seq, hash, latest AS clock FROM (SELECT max(clock) AS latest FROM chains) LEFT JOIN chains ON device = +?',
    )
    .get(device);
  const payload = JSON.stringify(draft.payload);
  const envelope: Envelope = {
    device,
    seq: (own?.seq ?? 0) + 1,
    clock: Math.max(Math.round(time * 1000), (own?.clock ?? 0) + 1),
    time,
    type: draft.type,
    subject: draft.subject,
    project: draft.project,
    digest: payloadDigest(payload),
  };
  const event = { ...envelope, hash: chainHash(own?.hash ?? undefined, envelope), payload };
  insertEvent(store, event);
  writeChainEnd(store, event);
}

export type SubjectEvent = Pick<StoredEvent, 'no' | 'device' | 'clock' | 'time' | 'type' | 'project' | 'payload'>;

const SUBJECT_EVENTS = 'SELECT no, device, clock, time, type, project, payload FROM events WHERE subject = ?';

/** A subject's events in the one order that every device agrees on. */
export function eventsOf(store: Store, subject: string): SubjectEvent[] {
  // They nearly always come in order already, and starting SQLite's sorter costs more than the query.
  const events = store.sql<SubjectEvent>(SUBJECT_EVENTS).all(subject).map(unpacked);
  if (events.every(({ clock }, i) => clock > (events[i - 1]?.clock ?? -1))) return events;
  return store.sql<SubjectEvent>(`${SUBJECT_EVENTS} ORDER BY clock, device, seq, hash`).all(subject).map(unpacked);
}

export function erasePayloads(store: Store, events: readonly SubjectEvent[]): void {
  for (const event of events) {
    if (event.payload !== null) store.sql('UPDATE events SET payload = NULL WHERE no = ?').run(event.no);
  }
}
