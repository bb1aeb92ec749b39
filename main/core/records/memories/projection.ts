import type { Projection } from '../../base/core/wiring.ts';
import type { Store } from '../../base/store/store.ts';
import type { CommitObserver } from '../commits/projection.ts';
import type { ProjectMover } from '../projects/projection.ts';
import { readFamily } from './family.ts';
import { carriersOf, ownMemories } from './own.ts';
import { readShown } from './read.ts';
import type { MemoryState, StoredMemory } from './state.ts';

/** Something that is made from the table of memories, and must hear of changes to it. */
export interface MemoryObserver {
  /** A row is new (no `before`), has changed, or is gone (no `after`). */
  changed(store: Store, before: StoredMemory | undefined, after: StoredMemory | undefined): void;
  cleared(store: Store): void;
}

const commitsOf = ({ source, sources }: MemoryState): string[] =>
  [source, ...sources].flatMap(({ commit }) => commit ?? []);

const pathsOf = ({ source, sources }: MemoryState): string[] =>
  [source, ...sources].flatMap(({ path, files }) => (path ? [path, ...files] : files));

function insert(store: Store, state: MemoryState, no: number | undefined): StoredMemory {
  const { id, project, kind, status, confidence, noise, pinned, supersededBy, text, ...rest } = state;
  const compact = JSON.stringify(rest, (key, value: unknown) =>
    value === null || ((key === 'sources' || key === 'uses') && (value as unknown[]).length === 0) ? undefined : value,
  );
  const flags = [noise ?? false, pinned, state.uses.length > 0].map(Number);
  const { lastInsertRowid } = store
    .sql(
      `INSERT INTO memories
       (no, id, project, kind, status, time, confidence, noise, pinned, used, source, superseded_by, text, rest)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    )
    .run(
      no ?? null,
      id,
      project,
      kind,
      status,
      Date.parse(state.date),
      confidence,
      flags,
      state.source.type,
      supersededBy,
      text,
      compact,
    );
  const saved = { ...state, no: Number(lastInsertRowid) };
  for (const commit of commitsOf(state))
    store.sql('INSERT OR IGNORE INTO memory_commits VALUES (?, ?)').run(commit, saved.no);
  for (const path of pathsOf(state)) store.sql('INSERT OR IGNORE INTO memory_files VALUES (?, ?)').run(path, saved.no);
  return saved;
}

// Not REPLACE: it opens a savepoint, at which FTS5 writes out all that it has gathered.
function remove(store: Store, memory: StoredMemory): void {
  const { no } = memory;
  for (const commit of commitsOf(memory))
    store.sql('DELETE FROM memory_commits WHERE commit_id = ? AND memory = ?').run(commit, no);
  for (const path of pathsOf(memory)) store.sql('DELETE FROM memory_files WHERE path = ? AND memory = ?').run(path, no);
  store.sql('DELETE FROM memories WHERE no = ?').run(no);
}

export const memoryProjection = (observers: readonly MemoryObserver[]): Projection => ({
  prefix: 'm',
  refresh(store, subject) {
    const { members, shown, survivors } = readFamily(store, subject);
    for (const { id, own } of members) {
      const [before, state, survivor] = [readShown(store, id), shown.get(id), survivors.get(id)];
      if (before) remove(store, before);
      const after = state && insert(store, state, before?.no);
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
    for (const table of ['memories', 'memory_commits', 'memory_files', 'merged', 'carriers'])
      store.db.exec(`DELETE FROM ${table}`);
    for (const observer of observers) observer.cleared(store);
  },
});

export const moveMemories: ProjectMover = (store, from, to) => {
  store.sql('UPDATE memories SET project = ? WHERE project = ?').run(to, from);
};

/** A memory that another version made takes its words from its commit, which may arrive, or lose them, later. */
export const rewordingObserver = (memories: Projection): CommitObserver => ({
  worded(store, project, commit) {
    for (const { id, primary } of ownMemories(store, project, commit)) if (primary) memories.refresh(store, id);
  },
});
