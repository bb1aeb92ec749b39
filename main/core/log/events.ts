import { hash } from 'node:crypto';
import { readMeta } from '../store/meta.ts';
import type { Store } from '../store/store.ts';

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

export function payloadDigest(payload: string): Buffer {
  return hash('sha256', payload, 'buffer');
}

/** The chain covers a digest of the payload, so that text can be erased and the chain still verifies. */
export function chainHash(previous: Buffer | undefined, event: Envelope): Buffer {
  const { device, seq, clock, time, type, subject, project, digest } = event;
  const fields = [previous?.toString('hex') ?? '', device, seq, clock, time, type, subject, project];
  return hash('sha256', JSON.stringify([...fields, digest.toString('hex')]), 'buffer');
}

export function deviceId(store: Store): string {
  const id = readMeta(store, 'device');
  if (!id) throw new Error('The store has no device id.');
  return id;
}

/** Puts an event at the end of its device's chain. */
export function insertEvent(store: Store, event: Omit<StoredEvent, 'no'>): void {
  const { device, seq, clock, time, type, subject, project, digest, payload } = event;
  store
    .sql(
      `INSERT INTO events (device, seq, clock, time, type, subject, project, digest, hash, payload)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    )
    .run(device, seq, clock, time, type, subject, project, digest, event.hash, payload);
  store.sql('INSERT OR REPLACE INTO chains VALUES (?, ?, ?, ?)').run(device, seq, clock, event.hash);
}

export function appendEvent(store: Store, time: number, draft: EventDraft): void {
  const device = deviceId(store);
  const chains = store.sql<Pick<StoredEvent, 'device' | 'seq' | 'clock' | 'hash'>>('SELECT * FROM chains').all();
  const own = chains.find((chain) => chain.device === device);
  const payload = JSON.stringify(draft.payload);
  const envelope: Envelope = {
    device,
    seq: (own?.seq ?? 0) + 1,
    clock: Math.max(time * 1000, ...chains.map((chain) => chain.clock + 1)),
    time,
    type: draft.type,
    subject: draft.subject,
    project: draft.project,
    digest: payloadDigest(payload),
  };
  insertEvent(store, { ...envelope, hash: chainHash(own?.hash, envelope), payload });
}

export type SubjectEvent = Pick<StoredEvent, 'no' | 'device' | 'time' | 'type' | 'project' | 'payload'>;

/** A subject's events in the one order that every device agrees on. */
export function eventsOf(store: Store, subject: string): SubjectEvent[] {
  return store
    .sql<SubjectEvent>(
      'SELECT no, device, time, type, project, payload FROM events WHERE subject = ? ORDER BY clock, device, seq',
    )
    .all(subject);
}

export function erasePayloads(store: Store, events: readonly SubjectEvent[]): void {
  for (const event of events) {
    if (event.payload !== null) store.sql('UPDATE events SET payload = NULL WHERE no = ?').run(event.no);
  }
}
