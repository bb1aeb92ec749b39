import type { Core } from '../../base/core/core.ts';
import { eventsOf } from '../../base/log/events.ts';
import { derivedId } from '../../base/log/ids.ts';
import { record } from '../../base/log/record.ts';
import type { Raised } from './items.ts';

export function itemId(...about: readonly string[]): string {
  return derivedId('rv', ...about);
}

/** Puts an item before the user, once: what they have decided is not raised again. */
export function raise(core: Core, id: string, project: string, payload: Raised): void {
  if (eventsOf(core.store, id).length === 0) record(core, { type: 'review.raised', subject: id, project, payload });
}
