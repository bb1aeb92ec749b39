import type { Claim } from '../../../../shared/memory.ts';
import type { Eraser, ProjectEraser } from '../../base/core/wiring.ts';
import { eventsOf } from '../../base/log/events.ts';
import type { Store } from '../../base/store/store.ts';
import { canonicalProject } from '../projects/project.ts';
import type { ProjectMover } from '../projects/projection.ts';

export function claimsOf(store: Store, memory: string): Claim[] {
  return JSON.parse(
    store.sql<string>('SELECT claims FROM claims WHERE memory = ?').pluck().get(memory) ?? '[]',
  ) as Claim[];
}

/** The claims that the main line does not contradict. */
export const standingClaims = (store: Store, memory: string): Claim[] =>
  claimsOf(store, memory).filter(({ holds }) => holds !== false);

export function saveClaims(store: Store, project: string, memory: string, claims: readonly Claim[]): void {
  if (claims.length === 0) store.sql('DELETE FROM claims WHERE memory = ?').run(memory);
  else store.sql('INSERT OR REPLACE INTO claims VALUES (?, ?, ?)').run(memory, project, JSON.stringify(claims));
}

/** The ids of the memories that gave something up. Null is all projects. */
export function claimants(store: Store, projects: readonly string[] | null): string[] {
  const sql =
    'SELECT memory FROM claims WHERE @projects IS NULL OR project IN (SELECT value FROM json_each(@projects))';
  return store
    .sql<string>(sql)
    .pluck()
    .all({ projects: projects && JSON.stringify(projects) });
}

/** `key` is a commit, or a memory that quotes a comment. */
export function hasVerified(store: Store, project: string, key: string): boolean {
  return store.sql('SELECT 1 FROM verified WHERE key = ? AND project = ?').get(key, project) !== undefined;
}

export function saveVerified(store: Store, project: string, key: string, verified: boolean): void {
  store
    .sql(
      verified ? 'INSERT OR IGNORE INTO verified VALUES (?, ?)' : 'DELETE FROM verified WHERE key = ? AND project = ?',
    )
    .run(key, project);
}

export const eraseClaims: Eraser = (store, memory, passages) => {
  // A revert's claim holds the title of the commit that it took out.
  const sql = `DELETE FROM claims WHERE project = ? AND EXISTS (
    SELECT 1 FROM json_each(claims) WHERE rtrim(value ->> 'what', '.') IN (SELECT value FROM json_each(?)))`;
  const titles = passages.flatMap((passage) => [passage, passage.split('\n', 1)[0]]);
  store.sql(sql).run(canonicalProject(store, eventsOf(store, memory)[0]?.project ?? ''), JSON.stringify(titles));
  store.sql('DELETE FROM claims WHERE memory = ?').run(memory);
  store.sql('DELETE FROM verified WHERE key = ?').run(memory);
};

export const dropClaims: ProjectEraser = (store, { id }) => {
  for (const table of ['claims', 'verified']) store.sql(`DELETE FROM ${table} WHERE project = ?`).run(id);
};

export const moveClaims: ProjectMover = (store, from, to) => {
  for (const table of ['claims', 'verified'])
    store.sql(`UPDATE OR IGNORE ${table} SET project = ? WHERE project = ?`).run(to, from);
};
