import { writeMeta } from '../store/meta.ts';
import type { Store } from '../store/store.ts';
import { PROJECTIONS } from './record.ts';

export function clearProjections(store: Store): void {
  for (const projection of PROJECTIONS.toReversed()) projection.clear(store);
}

/** A projection's subjects in the order in which they first appeared, so that ties in a search fall as before. */
export function subjectsOf(store: Store, prefix: string): string[] {
  return store
    .sql<{ subject: string }>('SELECT subject FROM events WHERE subject GLOB ? GROUP BY subject ORDER BY min(no)')
    .all(`${prefix}_*`)
    .map(({ subject }) => subject);
}

/** Refreshes subjects in the order of a rebuild, so that each finds what it reads. */
export function refreshSubjects(store: Store, subjects: ReadonlySet<string>): void {
  for (const projection of PROJECTIONS) {
    for (const subject of subjects) if (subject.startsWith(`${projection.prefix}_`)) projection.refresh(store, subject);
  }
}

/** One transaction: readers see the old tables until the new ones are whole. */
export function rebuildProjections(store: Store): void {
  store.write(() => {
    clearProjections(store);
    for (const projection of PROJECTIONS) {
      for (const subject of subjectsOf(store, projection.prefix)) projection.refresh(store, subject);
    }
    writeMeta(store, 'rebuild', null);
  });
}
