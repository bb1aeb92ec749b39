import { ContinuumError } from '../../../../shared/errors.ts';
import type { Kind, Status } from '../../../../shared/memory.ts';
import type { Core } from '../../base/core/core.ts';
import type { Store } from '../../base/store/store.ts';
import { NEW_LIFE, type StoredMemory } from './state.ts';

export interface MemoryRow {
  readonly no: number;
  readonly id: string;
  readonly project: string;
  readonly kind: Kind;
  readonly status: Status;
  readonly confidence: number;
  readonly noise: number;
  readonly pinned: number;
  readonly superseded_by: string | null;
  readonly text: string;
  readonly rest: string;
}

export function fromRow(row: MemoryRow): StoredMemory {
  const { no, id, project, kind, status, confidence, text } = row;
  const columns = { no, id, project, kind, status, confidence, text, supersededBy: row.superseded_by };
  const flags = { noise: row.noise === 1, pinned: row.pinned === 1 };
  return { ...NEW_LIFE, sources: [], uses: [], ...(JSON.parse(row.rest) as object), ...columns, ...flags } as never;
}

/** Memories by the tail of a query over `memories m`. */
export function selectMemories(store: Store, tail: string, ...parameters: readonly unknown[]): StoredMemory[] {
  return store
    .sql<MemoryRow>(`SELECT m.* FROM memories m ${tail}`)
    .all(...parameters)
    .map(fromRow);
}

/** The id of a memory that was reworded or consolidated leads to the one that it is now part of. */
export function readMemory(store: Store, id: string): StoredMemory | undefined {
  return selectMemories(store, 'WHERE m.id = coalesce((SELECT survivor FROM merged WHERE id = ?), ?)', id, id)[0];
}

export function memoriesByNo(store: Store, numbers: readonly number[]): StoredMemory[] {
  return selectMemories(store, 'WHERE m.no IN (SELECT value FROM json_each(?))', JSON.stringify(numbers));
}

/** The memories that have this commit among their sources. */
export function memoriesOfCommit(store: Store, project: string, commit: string): StoredMemory[] {
  const tail = 'JOIN memory_commits c ON c.memory = m.no WHERE c.commit_id = ? AND +m.project = ? ORDER BY c.memory';
  return selectMemories(store, tail, commit, project);
}

/** The memory that a caller named, or an error. One outside the caller's projects does not exist. */
export function requireMemory(core: Core, id: string): StoredMemory {
  const memory = readMemory(core.store, id);
  if (memory && (core.caller?.projects?.includes(memory.project) ?? true)) return memory;
  throw new ContinuumError('not-found', `There is no memory with the id "${id}".`, 'Search or list shows the ids.');
}

export function isForgotten(store: Store, id: string): boolean {
  return store.sql("SELECT 1 FROM events WHERE subject = ? AND type = 'memory.forgotten'").get(id) !== undefined;
}

export interface MemoryFilter {
  /** Project ids; null is all. */
  readonly projects: readonly string[] | null;
  readonly kind?: Kind;
  readonly status?: Status;
  readonly since?: number;
}

/** A filter as a condition on `memories m`, with its parameters. */
export function filterSql({ projects, kind, status, since }: MemoryFilter): { where: string; parameters: unknown[] } {
  const parts: [string, unknown][] = [];
  if (projects?.length === 1) parts.push(['m.project = ?', projects[0]]);
  else if (projects) parts.push(['m.project IN (SELECT value FROM json_each(?))', JSON.stringify(projects)]);
  if (kind) parts.push(['m.kind = ?', kind]);
  if (status) parts.push(['m.status = ?', status]);
  if (since !== undefined) parts.push(['m.time >= ?', since]);
  return { where: parts.map(([sql]) => sql).join(' AND ') || 'TRUE', parameters: parts.map(([, value]) => value) };
}
