import type { Core } from '../../base/core/core.ts';
import { eventsOf } from '../../base/log/events.ts';
import type { PortableEvent } from '../../base/log/portable.ts';
import { erasedEvents, lastEventNumber } from '../../base/log/read.ts';
import { refreshSubjects } from '../../base/log/rebuild.ts';
import { fillPayload, findEvent, receiveEvent } from '../../base/log/receive.ts';
import { erases } from '../../base/log/verify.ts';
import { readMeta, writeMeta } from '../../base/store/meta.ts';
import { eraseCopies, makePurgeDue } from '../../records/memories/erase.ts';
import { isForgotten } from '../../records/memories/read.ts';
import { isProjectForgotten } from '../../records/projects/project.ts';
import { eraseTraces, tracesOf } from '../forget/forget.ts';
import { ARRIVALS } from '../forget/sweep-due.ts';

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
    let [fresh, first] = [0, lastEventNumber(store)];
    const missing = new Set(erasedEvents(store));
    const numbers = events.map((event) => {
      const known = findEvent(store, event);
      if (known !== undefined) {
        const wasWithheld = (): boolean => eventsOf(store, event.subject).some(({ type }) => type.endsWith('.erased'));
        const isMissing = event.payload !== null && missing.has(known) && wasWithheld();
        if (isMissing && fillPayload(store, known, event.payload)) {
          subjects.add(event.subject);
          first = Math.min(first, known - 1);
        }
        return known;
      }
      fresh++;
      subjects.add(event.subject);
      return receiveEvent(store, event);
    });
    const unerased = (id: string): boolean =>
      eventsOf(store, id).some(({ type, payload }) => payload !== null && type !== 'memory.forgotten');
    // This computer may hold copies that the one that forgot never had.
    const traces = [...subjects]
      .filter((id) => isForgotten(store, id) && unerased(id))
      .filter((id) => !isProjectForgotten(store, eventsOf(store, id)[0]?.project ?? ''))
      .map((id) => tracesOf(store, id));
    // The caches of this computer hold what another one has erased from a memory or the journal.
    const blanked = events.flatMap((event) =>
      subjects.has(event.subject) &&
      /^[mj]_/.test(event.subject) &&
      erases(event.type) &&
      !event.type.endsWith('.erased')
        ? event.subject
        : [],
    );
    const erased = erasedEvents(store).length;
    refreshSubjects(core, subjects);
    for (const each of traces) eraseTraces(core, each);
    if (erasedEvents(store).length > erased) {
      for (const id of new Set(blanked)) if (!isForgotten(store, id)) eraseCopies(core, id, []);
      makePurgeDue(store);
    }
    if (subjects.size > 0)
      writeMeta(store, ARRIVALS, String(Math.min(first, Number(readMeta(store, ARRIVALS) ?? first))));
    return { numbers, fresh };
  });
}
