import * as z from 'zod';
import { parseJsonc } from '../../base/config/jsonc.ts';
import type { Core } from '../../base/core/core.ts';
import { formatEvent, parseEvent, readPortable } from '../../base/log/portable.ts';
import { findEvent } from '../../base/log/receive.ts';
import type { Store } from '../../base/store/store.ts';
import { canonicalProject } from '../../records/projects/project.ts';
import { importLegacyRows, legacyRowSchema } from '../transfer/legacy.ts';
import { takeEvents } from '../transfer/take-events.ts';
import { isSegmentPath, type Channel } from './channel.ts';
import { excludedProjects } from './chosen.ts';
import { FOLDERS } from './marker.ts';
import type { Remote } from './remote.ts';
import { bounded, parseSegment } from './segment.ts';

const LEGACY_FILE = /^memories\/.+\.json$/;
const isSent = (event: string): string =>
  `EXISTS (SELECT 1 FROM sync_events s JOIN sync_segments g ON g.no = s.segment
           WHERE s.event = ${event}.no AND g.remote = @remote)`;

/** Every event that the remote lacks, whichever device wrote it: a restored store sends its former self's too. */
function unsentEvents(core: Core, remote: Remote): number[] {
  const { store } = core;
  const excluded = excludedProjects(core, core.config.read().sync.exclude);
  const known = store.sql<{ id: string }>('SELECT id FROM projects').all();
  const withheld = known.map(({ id }) => id).filter((id) => excluded.has(canonicalProject(store, id)));
  // A project that was kept out only later can still take back what it had sent.
  return store
    .sql<{ no: number }>(
      `SELECT no FROM events e WHERE NOT ${isSent('e')} AND (
         project NOT IN (SELECT value FROM json_each(@withheld))
         OR type IN ('memory.forgotten', 'memory.scrubbed', 'commit.scrubbed', 'review.decided')
           AND EXISTS (SELECT 1 FROM events o WHERE o.subject = e.subject AND ${isSent('o')})
       ) ORDER BY no`,
    )
    .all({ remote: remote.label, withheld: JSON.stringify(withheld) })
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
          `SELECT DISTINCT segment FROM events e CROSS JOIN sync_events s ON s.event = e.no
           CROSS JOIN sync_segments g ON g.no = s.segment WHERE e.payload IS NULL AND has_payload AND remote = ?`,
        )
        .all(remote.label)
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
