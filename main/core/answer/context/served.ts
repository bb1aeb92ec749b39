import type { Packet } from '../../../../shared/contract/context.ts';
import type { Output } from '../../../../shared/contract/index.ts';
import { systemCode } from '../../../../shared/errors.ts';
import type { Core } from '../../base/core/core.ts';
import { writeAside } from '../../base/store/memo.ts';
import { isForgotten } from '../../records/memories/read.ts';

/** The client name of `doctor`, whose calls tell no AI tool anything. */
export const DOCTOR = 'continuum-doctor';
const KEPT = 50;
const WAIT_MS = 30;

export interface Delivery {
  readonly client: string;
  /** Redacted. */
  readonly task?: string;
  readonly session?: string;
}

/** Keeps a packet for the user to see. An answer never waits or fails for that, so a busy or full store skips it. */
export function keepPacket({ store, now }: Core, packet: Packet, { client, task, session }: Delivery): void {
  if (client === DOCTOR) return;
  const { project, text, tokens, memories } = packet;
  const ids = memories.map(({ id }) => id);
  const patience = store.db.pragma('busy_timeout', { simple: true }) as number;
  store.db.pragma(`busy_timeout = ${WAIT_MS}`);
  try {
    writeAside(store, () => {
      if (ids.some((id) => isForgotten(store, id))) return;
      const { lastInsertRowid } = store
        .sql('INSERT INTO packets VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)')
        .run(now(), client, session ?? null, project, task ?? null, text, tokens, JSON.stringify(ids));
      store.sql('DELETE FROM packets WHERE id <= ?').run(Number(lastInsertRowid) - KEPT);
    });
  } catch (error) {
    if (!/^SQLITE_(BUSY|FULL|READONLY)/.test(systemCode(error))) throw error;
  } finally {
    store.db.pragma(`busy_timeout = ${patience}`);
  }
}

type Served = Output<'packets'>['packets'][number];

export function servedPackets({ store }: Core, limit: number): Served[] {
  return store
    .sql<Omit<Served, 'time' | 'memories'> & { time: number; memories: string }>(
      'SELECT id, time, client, project, task, text, tokens, memories FROM packets ORDER BY id DESC LIMIT ?',
    )
    .all(limit)
    .map((row) => ({ ...row, time: new Date(row.time).toISOString(), memories: JSON.parse(row.memories) as string[] }));
}

/** The memories that hooks have told a conversation since its last brief, and the files that they spoke of. */
export function toldInSession({ store }: Core, session: string): Set<string> {
  const rows = store
    .sql<{ task: string | null; memories: string }>('SELECT task, memories FROM packets WHERE session = ? ORDER BY id')
    .all(session);
  const since = rows.slice(
    Math.max(
      rows.findLastIndex(({ task }) => task === null),
      0,
    ),
  );
  return new Set(since.flatMap(({ task, memories }) => [task ?? '', ...(JSON.parse(memories) as string[])]));
}
