import { becomeNewDevice, deviceId } from '../store/meta.ts';
import type { Store } from '../store/store.ts';
import { insertEvent, writeChainEnd, type ChainEnd } from './events.ts';
import { pack } from './pack.ts';
import type { PortableEvent } from './portable.ts';

interface Link {
  readonly no: number;
  readonly hash: Buffer;
}

function eventsAt(store: Store, device: string, seq: number): Link[] {
  return store.sql<Link>('SELECT no, hash FROM events WHERE device = ? AND seq = ? ORDER BY no').all(device, seq);
}

export function findEvent(store: Store, event: PortableEvent): number | undefined {
  return eventsAt(store, event.device, event.seq).find(({ hash }) => hash.equals(event.hash))?.no;
}

/** Adds an event from elsewhere, in any order: chains may have gaps and forks. The caller refreshes its subject. */
export function receiveEvent(store: Store, event: PortableEvent): number {
  const { device, seq, previous } = event;
  // Something else writes under this name: a clone of this computer, or its own future before a rollback.
  if (device === deviceId(store)) becomeNewDevice(store);
  const first = eventsAt(store, device, seq).length === 0;
  const no = insertEvent(store, event);
  if (previous && !eventsAt(store, device, seq - 1)[0]?.hash.equals(previous)) {
    store.sql('INSERT INTO anchors VALUES (?, ?)').run(no, previous);
  }
  // A gap that closes loses its anchor, so that `verify` would miss this event if it went.
  for (const next of first ? eventsAt(store, device, seq + 1) : []) {
    store.sql('DELETE FROM anchors WHERE event = ? AND previous = ?').run(next.no, event.hash);
  }
  const end = store.sql<ChainEnd>('SELECT * FROM chains WHERE device = ?').get(device);
  const last = end && end.seq >= seq ? end : event;
  writeChainEnd(store, { ...last, clock: Math.max(event.clock, end?.clock ?? 0) });
  return no;
}

/** Gives an event the payload that was withheld when it first came. The caller refreshes its subject. */
export function fillPayload(store: Store, no: number, payload: string): boolean {
  return store.sql('UPDATE events SET payload = ? WHERE no = ? AND payload IS NULL').run(pack(payload), no).changes > 0;
}
