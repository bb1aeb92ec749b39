import { erasePayloads, eventsOf, type SubjectEvent } from '../log/events.ts';
import type { Projection } from '../log/projection.ts';
import { canonicalProject } from '../projects/project.ts';
import { clearSearchIndex, indexMemory, unindexMemory } from '../search/indexer.ts';
import type { Store } from '../store/store.ts';
import { readMemory } from './read.ts';
import { foldMemory, parseMemoryEvents, type MemoryState, type StoredMemory } from './state.ts';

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

/** The events whose text must no longer exist. */
function toErase(events: readonly SubjectEvent[]): readonly SubjectEvent[] {
  if (events.some(({ type }) => type === 'memory.forgotten')) {
    return events.filter(({ type }) => type !== 'memory.forgotten');
  }
  const scrub = events.findLast(({ type }) => type === 'memory.scrubbed');
  if (!scrub) return [];
  return events.filter((event) => event !== scrub && ['memory.added', 'memory.scrubbed'].includes(event.type));
}

export const memoryProjection: Projection = {
  prefix: 'm',
  refresh(store, id) {
    const all = eventsOf(store, id);
    const erased = toErase(all);
    erasePayloads(store, erased);
    const events = parseMemoryEvents(all.filter((event) => !erased.includes(event)));
    const state = foldMemory(id, canonicalProject(store, all[0]?.project ?? ''), events);
    const before = readMemory(store, id);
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
  },
  clear(store) {
    store.db.exec('DELETE FROM memories; DELETE FROM memory_commits');
    clearSearchIndex(store);
  },
};

function wordsChanged(before: MemoryState, after: MemoryState): boolean {
  const words = ({ text, source, sources, tags }: MemoryState): string => JSON.stringify([text, source, sources, tags]);
  return words(before) !== words(after);
}
