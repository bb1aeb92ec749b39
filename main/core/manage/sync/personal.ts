import * as z from 'zod';
import { parseJsonc } from '../../base/config/jsonc.ts';
import type { Core } from '../../base/core/core.ts';
import { eventsOf } from '../../base/log/events.ts';
import { formatEvent, parseEvent, readPortable } from '../../base/log/portable.ts';
import { erasedEvents, eventsExcept, type EventHead } from '../../base/log/read.ts';
import { findEvent } from '../../base/log/receive.ts';
import { erases } from '../../base/log/verify.ts';
import type { Store } from '../../base/store/store.ts';
import { canonicalProject } from '../../records/projects/project.ts';
import { importLegacyRows, legacyRowSchema } from '../transfer/legacy.ts';
import { takeEvents } from '../transfer/take-events.ts';
import { isSegmentPath, type Channel } from './channel.ts';
import { excludedProjects } from '../projects/chosen.ts';
import { FOLDERS } from './marker.ts';
import type { Remote } from './remote.ts';
import { bounded, parseSegment } from './segment.ts';

const LEGACY_FILE = /^memories\/.+\.json$/;

/** Every event that the remote lacks, whichever device wrote it: a restored store sends its former self's too. */
function unsentEvents(core: Core, remote: Remote): number[] {
  const { store } = core;
  const excluded = excludedProjects(core, core.config.read().sync.exclude);
  const sql = 'SELECT DISTINCT event FROM sync_events s JOIN sync_segments g ON g.no = s.segment WHERE g.remote = ?';
  const sent = new Set(store.sql<number>(sql).pluck().all(remote.label));
  // A project that was kept out only later can still take back what it had sent.
  const takesBack = ({ type, subject }: EventHead): boolean =>
    erases(type) && eventsOf(store, subject).some(({ no }) => sent.has(no));
  return eventsExcept(store, [...sent])
    .filter((event) => !excluded.has(canonicalProject(store, event.project)) || takesBack(event))
    .map(({ no }) => no);
}

function* eventLines(store: Store, numbers: readonly number[]): Generator<string> {
  for (const no of numbers) yield formatEvent(readPortable(store, no));
}

/** The whole log, for the user's own computers. */
export function personalChannel(core: Core, remote: Remote): Channel {
  const { store } = core;
  return {
    kind: 'personal',
    remote,
    // Where segments are encrypted, a plain file could have come from anyone.
    reads: (path, suffix) => isSegmentPath(FOLDERS.personal, path, suffix) || (!suffix && LEGACY_FILE.test(path)),
    take(segment, path, text) {
      if (LEGACY_FILE.test(path)) return importLegacyRows(core, parseJsonc(text, z.array(legacyRowSchema), path)).added;
      const events = parseSegment(text, parseEvent);
      const { numbers, fresh } = takeEvents(core, events);
      const note = store.sql('INSERT INTO sync_events VALUES (?, ?, ?) ON CONFLICT DO NOTHING');
      numbers.forEach((no, i) => note.run(no, segment, Number(events[i]?.payload !== null)));
      return fresh;
    },
    wants: () => false,
    outgoing() {
      const numbers = unsentEvents(core, remote);
      return { count: numbers.length, segments: bounded(eventLines(store, numbers)) };
    },
    stale: () =>
      store
        .sql<{ segment: number }>(
          `SELECT DISTINCT segment FROM json_each(?) e CROSS JOIN sync_events s ON s.event = e.value
           CROSS JOIN sync_segments g ON g.no = s.segment WHERE has_payload AND remote = ?`,
        )
        .all(JSON.stringify(erasedEvents(store)), remote.label)
        .map(({ segment }) => segment),
    scrub: (text) =>
      parseSegment(text, parseEvent).map((event) => {
        const no = findEvent(store, event);
        return formatEvent(
          no !== undefined && readPortable(store, no).payload === null ? { ...event, payload: null } : event,
        );
      }),
  };
}
