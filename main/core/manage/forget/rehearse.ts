import type { Erasure } from '../../../../shared/contract/erasing.ts';
import type { Core } from '../../base/core/core.ts';
import { eventsAfter, lastEventNumber } from '../../base/log/read.ts';
import { selectLinks } from '../../records/memories/links.ts';
import { readOwn } from '../../records/memories/own.ts';
import { passageTexts } from '../../records/memories/passages.ts';
import { readMemory, readShown } from '../../records/memories/read.ts';
import type { MemoryState } from '../../records/memories/state.ts';

const LISTED = 20;

export function listed(memories: readonly MemoryState[], count = memories.length): Erasure['memories'] {
  const first = memories
    .slice(0, LISTED)
    .map(({ id, text, source }) => ({ id, text, characters: source.quote.length }));
  return { count, first };
}

/** What an erasure takes. It is found by doing it and rolling it back, so the two cannot differ. */
export function rehearse({ store }: Core, erase: () => void): Omit<Erasure, 'copies'> & { subjects: string[] } {
  return store.write(() => {
    const mark = lastEventNumber(store);
    const before = passageTexts(store);
    store.db.exec('SAVEPOINT rehearsal');
    let subjects: string[], staying: Set<string>;
    try {
      erase();
      const after = passageTexts(store);
      // A passage is in no log.
      const passages = [...before].flatMap(([id, text]) => (after.get(id) === text ? [] : id));
      subjects = [...new Set([...eventsAfter(store, mark).map(({ subject }) => subject), ...passages])];
      staying = new Set(subjects.filter((id) => readMemory(store, id)));
    } finally {
      // A full disk has rolled back the whole transaction already.
      if (store.db.inTransaction) store.db.exec('ROLLBACK TO rehearsal; RELEASE rehearsal');
    }
    // Another commit that says the same lesson is shown as part of the first, and is named because it goes too.
    const isWording = (id: string): boolean =>
      selectLinks(store, { older: id, type: 'rewrites', state: 'applied' }).length > 0;
    const memories = subjects
      .flatMap((id) => (id.startsWith('m_') && (readShown(store, id) ?? (!isWording(id) && readOwn(store, id)))) || [])
      .filter(({ erased }) => !erased);
    const count = (prefix: string): number => subjects.filter((id) => id.startsWith(prefix)).length;
    return {
      subjects,
      memories: listed(memories.filter(({ id }) => !staying.has(id))),
      shortened: listed(memories.filter(({ id }) => staying.has(id))),
      commits: count('c_'),
      reviewItems: count('rv_'),
      journalEntries: count('j_'),
    };
  });
}
