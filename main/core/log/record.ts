import { commitProjection } from '../commits/projection.ts';
import type { Core } from '../core.ts';
import { evolutionProjections } from '../evolution/projections.ts';
import { memoryProjection } from '../memories/projection.ts';
import { projectProjection } from '../projects/projection.ts';
import { sourceProjections } from '../sources/projections.ts';
import type { Store } from '../store/store.ts';
import { appendEvent, type EventDraft } from './events.ts';
import type { Projection } from './projection.ts';

/** In the order of a rebuild: each may read the tables of those before it. */
export const PROJECTIONS: readonly Projection[] = [
  projectProjection,
  commitProjection,
  memoryProjection,
  ...evolutionProjections,
  ...sourceProjections,
];

/** Brings a subject's tables up to date. A subject from a later version stays in the log, untouched. */
export function refreshSubject(store: Store, subject: string): void {
  PROJECTIONS.find(({ prefix }) => subject.startsWith(`${prefix}_`))?.refresh(store, subject);
}

/** The only way to change what Continuum knows: an event and its effect, in one transaction. */
export function record({ store, now }: Pick<Core, 'store' | 'now'>, draft: EventDraft): void {
  store.write(() => {
    appendEvent(store, now(), draft);
    refreshSubject(store, draft.subject);
  });
}
