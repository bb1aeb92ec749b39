import Database from 'better-sqlite3';
import type { Output } from '../../../../shared/contract/index.ts';
import { eventsOf, type ChainEnd } from '../../base/log/events.ts';
import { hashProblem, PORTABLE_COLUMNS, type PortableEvent } from '../../base/log/portable.ts';
import { subjectsOf } from '../../base/log/rebuild.ts';
import { readMeta } from '../../base/store/meta.ts';
import { BUSY_TIMEOUT_MS, type Store } from '../../base/store/store.ts';
import { readFamily } from '../../records/memories/family.ts';
import { selectMemories } from '../../records/memories/read.ts';
import type { MemoryState } from '../../records/memories/state.ts';

const MAX_PROBLEMS = 50;

export function countRows(store: Store, table: 'events' | 'chains' | 'memories'): number {
  return store.sql<{ n: number }>(`SELECT count(*) AS n FROM ${table}`).get()?.n ?? 0;
}

export function fileProblems(store: Store): string[] {
  // A new connection: on an old one, FTS5 checks the index against the layout that it last saw, and cries damage.
  const db = new Database(store.db.name, { timeout: BUSY_TIMEOUT_MS, fileMustExist: true });
  try {
    const rows = db.prepare<[], string>('PRAGMA integrity_check(5)').pluck().all();
    return rows.filter((row) => row !== 'ok').map((row) => `The database is damaged: ${row.replace(/\s+/g, ' ')}`);
  } finally {
    db.close();
  }
}

/** Whether an event of this type erases the earlier payloads of its subject. */
function erases(type: string): boolean {
  return /\.(forgotten|scrubbed|erased)$|^review\.decided$/.test(type);
}

export function logProblems(store: Store): string[] {
  const problems: string[] = [];
  const name = (event: PortableEvent): string =>
    `Event ${event.seq} of device ${event.device} (${event.type} ${event.subject})`;
  for (const event of store.sql<PortableEvent>(`SELECT ${PORTABLE_COLUMNS} FROM events e`).iterate()) {
    const unexplained = event.payload === null && !eventsOf(store, event.subject).some(({ type }) => erases(type));
    const problem = hashProblem(event) ?? (unexplained && 'its content is gone, and nothing says to forget it');
    if (problem && problems.push(`${name(event)}: ${problem}.`) >= MAX_PROBLEMS) break;
  }
  const ends = store.sql<Pick<ChainEnd, 'device'>>(
    `SELECT device FROM chains c
     WHERE NOT EXISTS (SELECT 1 FROM events e WHERE e.device = c.device AND e.seq = c.seq AND e.hash = c.hash)
     UNION SELECT device FROM events e GROUP BY device
     HAVING max(seq) > coalesce((SELECT seq FROM chains c WHERE c.device = e.device), 0)`,
  );
  const cut = ends
    .all()
    .map(({ device }) => `The log of device ${device} does not end where it should: events are missing or were added.`);
  return [...problems, ...cut];
}

function essence(memory: MemoryState | undefined): string {
  const { text, kind, status, supersededBy, pinned, tags, date, source, sources } = memory ?? {};
  return JSON.stringify([text, kind, status, supersededBy, pinned, tags, date, source?.quote, sources?.length]);
}

function memoryProblems(store: Store): string[] {
  if (readMeta(store, 'rebuild')) return [];
  const stray = store.sql<{ id: string }>('SELECT id FROM memories WHERE id NOT IN (SELECT subject FROM events)').all();
  const differing = subjectsOf(store, 'm').filter(
    (id) => essence(readFamily(store, id).shown.get(id)) !== essence(selectMemories(store, 'WHERE m.id = ?', id)[0]),
  );
  return [...stray.map(({ id }) => id), ...differing]
    .slice(0, MAX_PROBLEMS)
    .map((id) => `Memory ${id} is not as the log has it; "continuum reindex" rebuilds it.`);
}

/** Each check relies on those before it, so the first that fails ends the run. */
export function verifyStore(store: Store): Output<'verify'> {
  // One read transaction, so that other writers cannot make a sound store look torn.
  return store.db.transaction(() => {
    let problems: string[] = [];
    for (const check of [fileProblems, logProblems, memoryProblems]) if (problems.length === 0) problems = check(store);
    const counts = { events: countRows(store, 'events'), devices: countRows(store, 'chains') };
    return { ok: problems.length === 0, ...counts, problems };
  })();
}
