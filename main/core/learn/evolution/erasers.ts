import type { Eraser, ProjectEraser } from '../../base/core/wiring.ts';
import type { Store } from '../../base/store/store.ts';
import type { ProjectMover } from '../../records/projects/projection.ts';
import { isForgotten } from '../../records/memories/read.ts';
import { dropClaimTraces } from './traces.ts';

export const eraseFromEvolution: Eraser = (store, memory) => {
  store.sql('DELETE FROM traces WHERE key = ?').run(memory);
  dropClaimTraces(store, memory);
  store.sql('DELETE FROM lessons WHERE memory = ?').run(memory);
};

export function dropEvolutionCaches(store: Store): void {
  store.db.exec(
    `DELETE FROM folders; DELETE FROM places; DELETE FROM lessons; DELETE FROM watches;
     UPDATE traces SET stage = 0, homes = NULL`,
  );
}

export const moveTraces: ProjectMover = (store, from, to) => {
  store.sql('UPDATE OR REPLACE traces SET project = ? WHERE project = ?').run(to, from);
};

/** Has a project's memories held against its repository afresh, after another repository was taken out of it. */
export function restartEvolution(store: Store, project: string): void {
  store.sql('DELETE FROM places WHERE folder IN (SELECT no FROM folders WHERE project = ?)').run(project);
  store.sql('DELETE FROM folders WHERE project = ?').run(project);
  store.sql('UPDATE traces SET stage = 0, homes = NULL, due = 1 WHERE project = ?').run(project);
}

export const dropTraces: ProjectEraser = (store, { id }) => {
  store.sql('DELETE FROM places WHERE folder IN (SELECT no FROM folders WHERE project = ?)').run(id);
  for (const table of ['folders', 'traces']) store.sql(`DELETE FROM ${table} WHERE project = ?`).run(id);
  store.sql('DELETE FROM watches WHERE trace NOT IN (SELECT no FROM traces)').run();
  for (const memory of store.sql<string>('SELECT DISTINCT memory FROM lessons').pluck().all()) {
    if (isForgotten(store, memory)) store.sql('DELETE FROM lessons WHERE memory = ?').run(memory);
  }
};
