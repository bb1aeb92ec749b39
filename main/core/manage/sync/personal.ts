import * as z from 'zod';
import { parseJsonc } from '../../base/config/jsonc.ts';
import type { Core } from '../../base/core/core.ts';
import { eventsOf } from '../../base/log/events.ts';
import { formatEvent, parseEvent, readPortable } from '../../base/log/portable.ts';
import { erasedEvents, eventsExcept, readEvent, type EventHead } from '../../base/log/read.ts';
import { findEvent } from '../../base/log/receive.ts';
import { record } from '../../base/log/record.ts';
import { erases } from '../../base/log/verify.ts';
import type { Store } from '../../base/store/store.ts';
import { canonicalProject } from '../../records/projects/project.ts';
import { importLegacyRows, legacyRowSchema } from '../transfer/legacy.ts';
import { takeEvents } from '../transfer/take-events.ts';
import { onlyErases, onlyPlaces, withheldSubjects } from '../transfer/withheld.ts';
import { isSegmentPath, type Channel } from './channel.ts';
import { excludedProjects } from '../projects/chosen.ts';
import { FOLDERS } from './marker.ts';
import type { Remote } from './remote.ts';
import { bounded, parseSegment } from './segment.ts';
import { outgoingTurns, scrubTurns, staleTurns, takeTurns, TURNS_FOLDER } from './turns.ts';

const LEGACY_FILE = /^memories\/.+\.json$/;
const holdsTurns = (path: string): boolean => path.startsWith(`${TURNS_FOLDER}/`);

const HELD = 'FROM sync_events s JOIN sync_segments g ON g.no = s.segment WHERE g.remote = ?';

/** For each event that a remote has, whether it has its payload too. */
function sentEvents(store: Store, remote: Remote): Map<number, number> {
  return new Map(
    store.sql<[number, number]>(`SELECT event, max(has_payload) ${HELD} GROUP BY event`).raw().all(remote.label),
  );
}

/** The events of withheld subjects whose words no remote may have. */
function withheldWords(store: Store): number[] {
  return [...withheldSubjects(store)]
    .flatMap((subject) => eventsOf(store, subject))
    .flatMap((event) => (onlyErases(event) || onlyPlaces(event) ? [] : event.no));
}

/** `verify` wants to be told why a payload is missing. These events erase nothing on a computer that has it. */
function markWithdrawn(core: Core, remote: Remote): void {
  const { store } = core;
  const sent = sentEvents(store, remote);
  store.write(() => {
    for (const subject of withheldSubjects(store)) {
      const events = eventsOf(store, subject);
      const first = events.find((event) => sent.get(event.no) && !onlyErases(event) && !onlyPlaces(event));
      if (!first || events.some(({ type }) => type.endsWith('.erased'))) continue;
      const type = `${first.type.split('.', 1)[0]}.erased`;
      record(core, { type, subject, project: first.project, payload: {} });
    }
  });
}

/** Every event that the remote lacks, whichever device wrote it: a restored store sends its former self's too. */
function unsentEvents(core: Core, remote: Remote): number[] {
  const { store } = core;
  const excluded = excludedProjects(core, core.config.read().sync.exclude);
  const withheld = withheldSubjects(store);
  const sent = sentEvents(store, remote);
  const isKnown = (subject: string): boolean => eventsOf(store, subject).some(({ no }) => sent.has(no));
  const erased = new Set(erasedEvents(store));
  const whole = [...sent].flatMap(([no, hasPayload]) => (hasPayload || erased.has(no) ? no : []));
  const goes = ({ no, type, subject, project }: EventHead): boolean => {
    // Thrown-away work that was withdrawn from the remote, and is back.
    if (sent.has(no) && !eventsOf(store, subject).some((event) => event.type.endsWith('.erased'))) return false;
    const event = withheld.has(subject) ? readEvent(store, no) : undefined;
    if (event && !onlyErases(event) && !(onlyPlaces(event) && isKnown(subject))) return false;
    if (!excluded.has(canonicalProject(store, project))) return true;
    // A project that was kept out only later can still take back what it had sent.
    return erases(type) && isKnown(subject);
  };
  return eventsExcept(store, whole)
    .filter(goes)
    .map(({ no }) => no);
}

function* eventLines(store: Store, numbers: readonly number[]): Generator<string> {
  for (const no of numbers) yield formatEvent(readPortable(store, no));
}

/** The whole log, and conversations if the user has chosen so, for the user's own computers. */
export function personalChannel(core: Core, remote: Remote): Channel {
  const { store } = core;
  return {
    kind: 'personal',
    remote,
    // Where segments are encrypted, a plain file could have come from anyone.
    reads: (path, suffix) =>
      [FOLDERS.personal, TURNS_FOLDER].some((folder) => isSegmentPath(folder, path, suffix)) ||
      (!suffix && LEGACY_FILE.test(path)),
    take(segment, path, text) {
      if (LEGACY_FILE.test(path)) return importLegacyRows(core, parseJsonc(text, z.array(legacyRowSchema), path)).added;
      if (holdsTurns(path)) return takeTurns(core, remote, path, text);
      const events = parseSegment(text, parseEvent);
      const { numbers, fresh } = takeEvents(core, events);
      const note = store.sql('INSERT INTO sync_events VALUES (?, ?, ?) ON CONFLICT DO NOTHING');
      numbers.forEach((no, i) => note.run(no, segment, Number(events[i]?.payload !== null)));
      return fresh;
    },
    wants: () => false,
    prepare: () => markWithdrawn(core, remote),
    outgoing() {
      const numbers = unsentEvents(core, remote);
      return [
        { count: numbers.length, segments: bounded(eventLines(store, numbers)) },
        { ...outgoingTurns(core, remote), folder: TURNS_FOLDER },
      ];
    },
    stale: () =>
      store
        .sql<{ segment: number }>(
          `SELECT DISTINCT segment FROM json_each(?) e CROSS JOIN sync_events s ON s.event = e.value
           CROSS JOIN sync_segments g ON g.no = s.segment WHERE has_payload AND remote = ?`,
        )
        .all(JSON.stringify([...erasedEvents(store), ...withheldWords(store)]), remote.label)
        .map(({ segment }) => segment)
        .concat(staleTurns(store, remote)),
    scrub(text, path) {
      if (holdsTurns(path)) return scrubTurns(store, remote, text);
      const withheld = new Set(withheldWords(store));
      return parseSegment(text, parseEvent).map((event) => {
        const no = findEvent(store, event);
        const goes = no !== undefined && (withheld.has(no) || readPortable(store, no).payload === null);
        return formatEvent(goes ? { ...event, payload: null } : event);
      });
    },
  };
}
