import type { Core } from '../../base/core/core.ts';
import { eventsOf } from '../../base/log/events.ts';
import type { PortableEvent } from '../../base/log/portable.ts';
import { erasedEvents } from '../../base/log/read.ts';
import { refreshSubjects } from '../../base/log/rebuild.ts';
import { findEvent, receiveEvent } from '../../base/log/receive.ts';
import { writeMeta } from '../../base/store/meta.ts';
import { isForgotten } from '../../records/memories/read.ts';
import { eraseTraces, tracesOf } from '../forget/forget.ts';

export interface Taken {
  /** The row number of each event, new or not. */
  readonly numbers: readonly number[];
  readonly fresh: number;
}

/** Merges events from a sync or an export into the log. Taking them twice, or in another order, ends the same. */
export function takeEvents(core: Core, events: readonly PortableEvent[]): Taken {
  const { store } = core;
  return store.write(() => {
    const subjects = new Set<string>();
    let fresh = 0;
    const numbers = events.map((event) => {
      const known = findEvent(store, event);
      if (known !== undefined) return known;
      fresh++;
      subjects.add(event.subject);
      return receiveEvent(store, event);
    });
    const unerased = (id: string): boolean =>
      eventsOf(store, id).some(({ type, payload }) => payload !== null && type !== 'memory.forgotten');
    // This computer may hold copies that the one that forgot never had.
    const traces = [...subjects]
      .filter((id) => isForgotten(store, id) && unerased(id))
      .map((id) => tracesOf(store, id));
    const erased = erasedEvents(store).length;
    refreshSubjects(core, subjects);
    for (const each of traces) eraseTraces(core, each);
    if (erasedEvents(store).length > erased) writeMeta(store, 'purge', 'rewrite');
    return { numbers, fresh };
  });
}
