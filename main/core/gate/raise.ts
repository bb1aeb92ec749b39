import type { Core } from '../core.ts';
import { eventsOf } from '../log/events.ts';
import { derivedId } from '../log/ids.ts';
import { record } from '../log/record.ts';
import type { Raised } from './items.ts';

export function itemId(...about: readonly string[]): string {
  return derivedId('rv', ...about);
}

/** Puts an item before the user, once: what they have decided is not raised again. */
export function raise(core: Core, id: string, project: string, payload: Raised): void {
  if (eventsOf(core.store, id).length === 0) record(core, { type: 'review.raised', subject: id, project, payload });
}
