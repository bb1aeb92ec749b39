import { markChanged, markCleared } from '../../answer/profile/changes.ts';
import type { Projection } from '../../base/log/projection.ts';
import type { Store } from '../../base/store/store.ts';
import { clearSearchIndex, indexMemory, unindexMemory } from '../search/indexer.ts';
import { readFamily } from './family.ts';
import { carriersOf } from './own.ts';
import { selectMemories } from './read.ts';
import type { MemoryState, StoredMemory } from './state.ts';

function commitsOf({ source, sources }: MemoryState): string[] {
  return [source, ...sources].flatMap(({ commit }) => commit ?? []);
}

function save(store: Store, state: MemoryState, no: number | undefined): StoredMemory {
  const { id, project, kind, status, confidence, noise, pinned, supersededBy, text, ...rest } = state;
  const compact = JSON.stringify(rest, (key, value: unknown) =>
    value === null || ((key === 'sources' || key === 'uses') && (value as unknown[]).length === 0) ? undefined : value,
  );
  const flags = [Number(noise ?? false), Number(pinned)];
  // Not REPLACE: it opens a savepoint, at which FTS5 writes out all that it has gathered.
  if (no !== undefined) store.sql('DELETE FROM memories WHERE no = ?').run(no);
  const { lastInsertRowid } = store
    .sql(
      `INSERT INTO memories
         (no, id, project, kind, status, time, confidence, noise, pinned, superseded_by, text, rest)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    )
    .run(
      no ?? null,
      id,
      project,
      kind,
      status,
      Date.parse(state.date),
      confidence,
      ...flags,
      supersededBy,
      text,
      compact,
    );
  const saved = { ...state, no: Number(lastInsertRowid) };
  for (const commit of commitsOf(state)) {
    store.sql('INSERT OR IGNORE INTO memory_commits VALUES (?, ?)').run(commit, saved.no);
  }
  return saved;
}

function show(store: Store, id: string, state: MemoryState | undefined): void {
  const [before] = selectMemories(store, 'WHERE m.id = ?', id);
  if (before) markChanged(store, 'memories', before.no);
  for (const commit of before ? commitsOf(before) : []) {
    store.sql('DELETE FROM memory_commits WHERE commit_id = ? AND memory = ?').run(commit, before?.no);
  }
  if (state) {
    const saved = save(store, state, before?.no);
    if (!before || wordsChanged(before, saved)) indexMemory(store, saved, before);
  } else if (before) {
    unindexMemory(store, before.no);
    store.sql('DELETE FROM memories WHERE no = ?').run(before.no);
  }
}

export const memoryProjection: Projection = {
  prefix: 'm',
  refresh(store, subject) {
    const { members, shown, survivors } = readFamily(store, subject);
    for (const { id, own } of members) {
      const survivor = survivors.get(id);
      show(store, id, shown.get(id));
      store.sql('DELETE FROM merged WHERE id = ?').run(id);
      store.sql('DELETE FROM carriers WHERE memory = ?').run(id);
      if (survivor) store.sql('INSERT INTO merged VALUES (?, ?)').run(id, survivor);
      for (const commit of own && survivor ? carriersOf(own) : (own?.copies ?? [])) {
        store.sql('INSERT INTO carriers VALUES (?, ?)').run(commit, id);
      }
    }
  },
  clear(store) {
    store.db.exec('DELETE FROM memories; DELETE FROM memory_commits; DELETE FROM merged; DELETE FROM carriers');
    clearSearchIndex(store);
    markCleared(store, 'memories');
  },
};

function wordsChanged(before: MemoryState, after: MemoryState): boolean {
  const words = ({ text, source, sources, tags }: MemoryState): string => JSON.stringify([text, source, sources, tags]);
  return words(before) !== words(after);
}
