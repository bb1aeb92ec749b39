import { eventsOf } from '../../base/log/events.ts';
import type { Projection } from '../../base/log/projection.ts';
import { canonicalProject, type Project } from './project.ts';

/** What `project.described` holds. Roots add up; for the other fields the latest wins. */
export type ProjectPatch = Partial<Omit<Project, 'id'>> & { readonly mergedInto?: string };

export const projectProjection: Projection = {
  prefix: 'p',
  refresh(store, id) {
    const patches = eventsOf(store, id).map(({ payload }) => JSON.parse(payload ?? '{}') as ProjectPatch);
    const { name = id, remote = null, mergedInto = null } = Object.assign({}, ...patches) as ProjectPatch;
    const roots = [...new Set(patches.flatMap((patch) => patch.roots ?? []))];
    store
      .sql('INSERT OR REPLACE INTO projects (id, name, roots, remote, merged_into) VALUES (?, ?, ?, ?, ?)')
      .run(id, name, JSON.stringify(roots), remote, mergedInto);
    if (!mergedInto) return;
    for (const table of ['memories', 'commits', 'checkouts']) {
      store.sql(`UPDATE ${table} SET project = ? WHERE project = ?`).run(canonicalProject(store, id), id);
    }
  },
  clear: (store) => store.db.exec('DELETE FROM projects'),
};
