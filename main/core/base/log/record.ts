import { sourceProjections } from '../../api/projections.ts';
import { commitProjection } from '../../records/commits/projection.ts';
import { evolutionProjections } from '../../records/memories/link-projection.ts';
import { memoryProjection } from '../../records/memories/projection.ts';
import { projectProjection } from '../../records/projects/projection.ts';
import type { Core } from '../core/core.ts';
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
