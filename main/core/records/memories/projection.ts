import type { Projection } from '../../base/core/wiring.ts';
import type { Store } from '../../base/store/store.ts';
import type { CommitObserver } from '../commits/projection.ts';
import type { ProjectMover } from '../projects/projection.ts';
import { readFamily } from './family.ts';
import { carriersOf, ownMemories } from './own.ts';
import { memoryPages, readShown } from './read.ts';
import { insertRow, removeRow } from './rows.ts';
import type { StoredMemory } from './state.ts';

/** Something that is made from the table of memories, and must hear of changes to it. */
export interface MemoryObserver {
  /** A row is new (no `before`), has changed, or is gone (no `after`). */
  changed(store: Store, before: StoredMemory | undefined, after: StoredMemory | undefined): void;
  cleared(store: Store): void;
}

export const memoryProjection = (observers: readonly MemoryObserver[]): Projection => ({
  prefix: 'm',
  refresh(store, subject) {
    const { members, shown, survivors } = readFamily(store, subject);
    for (const { id, own } of members) {
      const [before, state, survivor] = [readShown(store, id), shown.get(id), survivors.get(id)];
      if (before) removeRow(store, before);
      const after = state && insertRow(store, state, before?.no);
      if (before ?? after) for (const observer of observers) observer.changed(store, before, after);
      store.sql('DELETE FROM merged WHERE id = ?').run(id);
      store.sql('DELETE FROM carriers WHERE memory = ?').run(id);
      if (survivor) store.sql('INSERT INTO merged VALUES (?, ?)').run(id, survivor);
      for (const commit of own && !state ? carriersOf(own) : (own?.copies ?? [])) {
        store.sql('INSERT INTO carriers VALUES (?, ?)').run(commit, id);
      }
    }
  },
  clear(store) {
    store.db.exec('DELETE FROM memories WHERE passage IS NULL');
    for (const table of ['memory_commits', 'memory_files', 'merged', 'carriers']) store.db.exec(`DELETE FROM ${table}`);
    for (const observer of observers) {
      observer.cleared(store);
      // The log cannot bring passages back, so they stay.
      for (const page of memoryPages(store, 1_000)) for (const kept of page) observer.changed(store, undefined, kept);
    }
  },
});

export const moveMemories: ProjectMover = (store, from, to) => {
  for (const sort of ['NULL', 'NOT NULL'])
    store.sql(`UPDATE memories SET project = ? WHERE project = ? AND passage IS ${sort}`).run(to, from);
};

/** A memory that another version made takes its words from its commit, which may arrive, or lose them, later. */
export const rewordingObserver = (memories: Projection): CommitObserver => ({
  worded(store, project, commit) {
    for (const { id, primary } of ownMemories(store, project, commit)) if (primary) memories.refresh(store, id);
  },
});
