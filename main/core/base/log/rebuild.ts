import type { Core } from '../core/core.ts';
import { writeMeta } from '../store/meta.ts';
import type { Store } from '../store/store.ts';

type Projected = Pick<Core, 'store' | 'wiring'>;

export function clearProjections({ store, wiring }: Projected): void {
  for (const projection of wiring.projections.toReversed()) projection.clear(store);
}

/** A projection's subjects in the order in which they first appeared, so that ties in a search fall as before. */
export function subjectsOf(store: Store, prefix: string): string[] {
  return store
    .sql<{ subject: string }>('SELECT subject FROM events WHERE subject GLOB ? GROUP BY subject ORDER BY min(no)')
    .all(`${prefix}_*`)
    .map(({ subject }) => subject);
}

/** Refreshes subjects in the order of a rebuild, so that each finds what it reads. */
export function refreshSubjects({ store, wiring }: Projected, subjects: ReadonlySet<string>): void {
  for (const projection of wiring.projections) {
    for (const subject of subjects) if (subject.startsWith(`${projection.prefix}_`)) projection.refresh(store, subject);
  }
}

/** One transaction: readers see the old tables until the new ones are whole. */
export function rebuildProjections({ store, wiring }: Projected): void {
  store.write(() => {
    clearProjections({ store, wiring });
    for (const projection of wiring.projections) {
      for (const subject of subjectsOf(store, projection.prefix)) projection.refresh(store, subject);
    }
    writeMeta(store, 'rebuild', null);
  });
}
