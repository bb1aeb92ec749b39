import type { Projection } from '../../base/core/wiring.ts';
import { eventsOf } from '../../base/log/events.ts';
import type { Store } from '../../base/store/store.ts';
import { foldClones, isImplied } from './clones.ts';
import type { ProjectPatch } from './patch.ts';
import { canonicalProject } from './project.ts';

/** Gives what one project has in some table to the project that it was merged into. */
export type ProjectMover = (store: Store, from: string, to: string) => void;

export const projectProjection = (movers: readonly ProjectMover[]): Projection => ({
  prefix: 'p',
  refresh(store, id) {
    const events = eventsOf(store, id).filter(({ type, payload }) => type === 'project.described' && payload);
    if (events.length === 0) return void store.sql('DELETE FROM projects WHERE id = ?').run(id);
    const patches = events.map(({ payload }) => JSON.parse(payload ?? '{}') as ProjectPatch);
    const { name = id, remote = null, mergedInto = null } = Object.assign({}, ...patches) as ProjectPatch;
    const clones = foldClones(store, id).filter((clone) => !isImplied(clone));
    const address = clones.find((clone) => clone.remote)?.remote ?? remote;
    const roots = [...new Set(patches.flatMap((patch) => patch.roots ?? []))];
    store
      .sql('INSERT OR REPLACE INTO projects (id, name, roots, remote, merged_into) VALUES (?, ?, ?, ?, ?)')
      .run(id, name, JSON.stringify(roots), address, mergedInto);
    if (!mergedInto) return;
    const into = canonicalProject(store, id);
    store.sql('UPDATE checkouts SET project = ? WHERE project = ?').run(into, id);
    for (const move of movers) move(store, id, into);
  },
  clear: (store) => store.db.exec('DELETE FROM projects'),
});
