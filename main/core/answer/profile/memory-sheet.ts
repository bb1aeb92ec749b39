import { KINDS } from '../../../../shared/memory.ts';
import type { Store } from '../../base/store/store.ts';
import { memoriesByNo } from '../../records/memories/read.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { toSeconds, wallMinute } from './calendar.ts';
import type { Follower } from './follow.ts';
import { packTags, wordNumberer, type Sheet } from './sheet.ts';

/** The memories of the timeline, by their row in `memories`. Project, time and minute are placed as for commits. */
export const MEMORY_SHEET: Sheet = { name: 'memories', width: 12, tags: 6 };

export const MILLISECOND = 3;
/** Its place in `KINDS`. */
export const KIND = 4;
/** 1 if it was replaced or reinforced. */
export const EVOLVED = 5;

function memoryRecord(memory: StoredMemory, word: (text: string) => number): number[] {
  const time = Date.parse(memory.date);
  return [
    word(memory.project),
    toSeconds(time),
    wallMinute(memory.date),
    Math.max(time % 1000, 0),
    KINDS.indexOf(memory.kind),
    Number(memory.supersededBy !== null || memory.sources.length > 0),
    ...packTags(MEMORY_SHEET, [...new Set(memory.tags.map((tag) => word(tag.toLowerCase())))]),
  ];
}

export function memoryFollower(store: Store): Follower {
  return {
    sheet: MEMORY_SHEET,
    // Some notes are dated by this computer's clock. Asking `Intl` for the zone's name is slow.
    key: [0, 6].map((month) => new Date(2025, month).getTimezoneOffset()).join(),
    records(rows) {
      const word = wordNumberer(store);
      const memories = memoriesByNo(store, rows).filter(({ noise, passage }) => !noise && !passage);
      return new Map(memories.map((memory) => [memory.no, memoryRecord(memory, word)]));
    },
  };
}
