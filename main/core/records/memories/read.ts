import { ContinuumError } from '../../../../shared/errors.ts';
import type { Core } from '../../base/core/core.ts';
import { derivedId } from '../../base/log/ids.ts';
import { hasEvent } from '../../base/log/read.ts';
import { readMeta } from '../../base/store/meta.ts';
import type { Store } from '../../base/store/store.ts';
import { memoriesWhere } from './query.ts';
import type { StoredMemory } from './state.ts';

/** The id of a memory that was reworded or consolidated leads to the one that it is now part of. */
export function readMemory(store: Store, id: string): StoredMemory | undefined {
  return memoriesWhere(store, 'WHERE m.id = coalesce((SELECT survivor FROM merged WHERE id = ?), ?)', id, id)[0];
}

export function memoriesByNo(store: Store, numbers: readonly number[]): StoredMemory[] {
  return memoriesWhere(store, 'WHERE m.no IN (SELECT value FROM json_each(?))', JSON.stringify(numbers));
}

/** The memories that have this commit among their sources. */
export function memoriesOfCommit(store: Store, project: string, commit: string): StoredMemory[] {
  const tail = 'JOIN memory_commits c ON c.memory = m.no WHERE c.commit_id = +? AND +m.project = +? ORDER BY c.memory';
  return memoriesWhere(store, tail, commit, project);
}

/** The memory that a caller named, or an error. One outside the caller's projects does not exist. */
export function requireMemory(core: Core, id: string): StoredMemory {
  const memory = readMemory(core.store, id);
  if (memory && (core.caller?.projects?.includes(memory.project) ?? true)) return memory;
  throw new ContinuumError('not-found', `There is no memory with the id "${id}".`, 'Search or list shows the ids.');
}

export function isForgotten(store: Store, id: string): boolean {
  return hasEvent(store, id, 'memory.forgotten');
}

export function wasMoved(store: Store, id: string): boolean {
  return hasEvent(store, id, 'memory.moved');
}

/** An id that went to another project is taken, so the same words get another if they come here again. */
export function unmovedId(store: Store, id: string): string {
  return wasMoved(store, id) ? unmovedId(store, derivedId('m', id, 'again')) : id;
}

/** The row with this very id. */
export function readShown(store: Store, id: string): StoredMemory | undefined {
  return memoriesWhere(store, 'WHERE m.id = ?', id)[0];
}

/** The memories that this one, or one that is shown as part of it, replaced. */
export function replacedBy(store: Store, id: string): StoredMemory[] {
  return memoriesWhere(
    store,
    'WHERE m.superseded_by IN (SELECT ? UNION SELECT id FROM merged WHERE survivor = ?)',
    id,
    id,
  );
}

/** The rows of the memories that replaced another. */
export function successorNumbers(store: Store): number[] {
  const sql = `SELECT no FROM memories WHERE id IN (
    SELECT coalesce(survivor, superseded_by) FROM memories m LEFT JOIN merged ON merged.id = superseded_by
    WHERE superseded_by IS NOT NULL)`;
  return store.sql<number>(sql).pluck().all();
}

export const LAST_NUMBER = 'memories.last';

export function lastMemoryNumber(store: Store): number {
  const last = store.sql<number | null>('SELECT max(no) FROM memories').pluck().get() ?? 0;
  return Math.max(last, Number(readMeta(store, LAST_NUMBER) ?? 0));
}

/** All memories and passages in the order of their rows, a page at a time. */
export function* memoryPages(store: Store, size: number): Generator<StoredMemory[]> {
  const after = (no = 0): StoredMemory[] => memoriesWhere(store, 'WHERE m.no > ? ORDER BY m.no LIMIT ?', no, size);
  for (let page = after(); page.length > 0; page = after(page.at(-1)?.no)) yield page;
}
