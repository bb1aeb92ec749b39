import type { Core } from '../core/core.ts';
import { appendEvent, type EventDraft } from './events.ts';

/** The only way to change what Continuum knows: an event and its effect, in one transaction. */
export function record({ store, now, wiring }: Pick<Core, 'store' | 'now' | 'wiring'>, draft: EventDraft): void {
  store.write(() => {
    appendEvent(store, now(), draft);
    // A subject from a later version has no projection, and stays in the log untouched.
    wiring.projections.find(({ prefix }) => draft.subject.startsWith(`${prefix}_`))?.refresh(store, draft.subject);
  });
}
