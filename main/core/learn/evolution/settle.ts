import type { Core } from '../../base/core/core.ts';
import { eventsAfter, type EventHead } from '../../base/log/read.ts';
import { suspend } from '../../records/memories/link-events.ts';
import { linksOf, readLink, selectLinks } from '../../records/memories/links.ts';
import { readMemory } from '../../records/memories/read.ts';
import type { MemoryState } from '../../records/memories/state.ts';

/** Work retires nothing outside its own branch, and nothing at all once it is thrown away or reverted. */
function holds(core: Core, older: MemoryState, newer: MemoryState): boolean {
  if (newer.dropped || (newer.branch !== null && newer.branch !== older.branch)) return false;
  return !selectLinks(core.store, { older: newer.id, state: 'applied' }).some(
    ({ rule }) => rule === 'revert' || rule === 'reapply',
  );
}

/** Brings the derived supersessions into line with their memories. It reads only the log, so all computers agree. */
export function settleLinks(core: Core, project: string): void {
  const { store } = core;
  const pairs = selectLinks(store, { type: 'supersedes' }).flatMap((link) => {
    const [older, newer] = [readMemory(store, link.older), readMemory(store, link.newer)];
    return link.rule !== 'stated' && !link.evidence.refuted && older && newer?.project === project
      ? { link, older, newer }
      : [];
  });
  // Each revert of a revert takes a round to reach the link before it.
  for (let [round, changed] = [0, true]; changed && round < 20; round++) {
    changed = false;
    for (const pair of pairs) {
      const suspended = !holds(core, pair.older, pair.newer);
      if (pair.link.state === 'undone' || (pair.link.state === 'suspended') === suspended) continue;
      suspend(core, project, pair.link.id, suspended);
      pair.link = readLink(store, pair.link.id) ?? pair.link;
      changed = true;
    }
  }
}

/** The same, unless nothing after an event of the log concerns a link or a memory that has one. */
export function settleLinksSince(core: Core, project: string, event: number): void {
  const concerns = ({ subject }: EventHead): boolean =>
    !subject.startsWith('c_') && (!subject.startsWith('m_') || linksOf(core.store, subject).length > 0);
  if (event === 0 || eventsAfter(core.store, event).some(concerns)) settleLinks(core, project);
}
