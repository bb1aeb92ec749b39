import { setImmediate as yieldToEvents } from 'node:timers/promises';
import { VERSION } from '../../../../shared/version.ts';
import { giveWayToUser } from '../../base/jobs/courtesy.ts';
import { readMeta, writeMeta } from '../../base/store/meta.ts';
import type { Store } from '../../base/store/store.ts';
import { lastCommitNumber } from '../../records/commits/read.ts';
import { lastMemoryNumber } from '../../records/memories/read.ts';
import { cursorKey } from './changes.ts';
import { writeRecords, type Records, type Sheet } from './sheet.ts';

/** How a sheet is made from its table. */
export interface Follower {
  readonly sheet: Sheet;
  /** Whatever else the records depend on. When it changes, the sheet is built again. */
  readonly key: string;
  /** The records of these rows. A row that is gone, or does not count, has none. */
  records(rows: readonly number[]): Records;
}

/** Raise it when a rule or a layout changes within one version of the product. */
const RULES = 7;
/** One slice is one transaction and one turn of the event loop, so others wait this many rows at most. */
const SLICE = 512;

const keyOf = ({ key }: Follower): string => `${VERSION} ${RULES} ${key}`;

/** The last row that the sheet has taken in; undefined if it must be built from the start. */
function position(store: Store, follower: Follower): number | undefined {
  const cursor = JSON.parse(readMeta(store, cursorKey(follower.sheet.name)) ?? '{}') as { key?: string; no?: number };
  return cursor.key === keyOf(follower) ? cursor.no : undefined;
}

function lastRow(store: Store, { name }: Sheet): number {
  return name === 'commits' ? lastCommitNumber(store) : lastMemoryNumber(store);
}

function changedRows(store: Store, { name }: Sheet, limit: number): number[] {
  return store
    .sql<{ no: number }>('SELECT no FROM insight_changes WHERE sheet = ? ORDER BY no LIMIT ?')
    .all(name, limit)
    .map(({ no }) => no);
}

function takeSlice(store: Store, follower: Follower): void {
  const { sheet } = follower;
  let no = position(store, follower);
  if (no === undefined) {
    store.sql('DELETE FROM insight_blocks WHERE sheet = ?').run(sheet.name);
    store.sql('DELETE FROM insight_changes WHERE sheet = ?').run(sheet.name);
    if (sheet.name === 'commits') store.sql('DELETE FROM insight_reverts').run();
    no = 0;
  }
  const rows = changedRows(store, sheet, SLICE);
  store.sql('DELETE FROM insight_changes WHERE sheet = ? AND no <= ?').run(sheet.name, rows.at(-1) ?? 0);
  const last = lastRow(store, sheet);
  // SQLite gives the numbers of deleted last rows out again.
  for (no = Math.min(no, last); no < last && rows.length < SLICE;) rows.push(++no);
  writeRecords(store, sheet, rows, follower.records(rows));
  writeMeta(store, cursorKey(sheet.name), JSON.stringify({ key: keyOf(follower), no }));
}

/** Brings a sheet up to date, and then runs `read` on a snapshot in which the sheet and its table agree. */
export async function follow<T>(store: Store, follower: Follower, read: () => T, signal?: AbortSignal): Promise<T> {
  const { sheet } = follower;
  // Rows that arrive meanwhile are left for the next call, or a running backfill would hold this one up.
  const goal = lastRow(store, sheet);
  const attempt = store.db.transaction(() => {
    const behind = (position(store, follower) ?? -1) < Math.min(goal, lastRow(store, sheet));
    return behind || changedRows(store, sheet, 1).length > 0 ? undefined : { value: read() };
  });
  for (;;) {
    const done = attempt();
    if (done) return done.value;
    store.write(() => takeSlice(store, follower));
    await yieldToEvents();
    if (signal && (position(store, follower) ?? 0) < goal) await giveWayToUser(store, signal);
    signal?.throwIfAborted();
  }
}
