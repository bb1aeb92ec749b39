import { writeMeta } from '../../base/store/meta.ts';
import type { Store } from '../../base/store/store.ts';
import { LAST_NUMBER, lastMemoryNumber } from './read.ts';
import type { MemoryState, StoredMemory } from './state.ts';

const commitsOf = ({ source, sources }: MemoryState): string[] =>
  [source, ...sources].flatMap(({ commit }) => commit ?? []);

// A passage is not a memory of its commit, and is found by the part that it was read from.
const commitTable = ({ passage }: MemoryState): string => (passage ? 'passage_commits' : 'memory_commits');

const pathsOf = ({ source, sources, passage }: MemoryState): string[] =>
  passage ? [] : [source, ...sources].flatMap(({ path, files }) => (path ? [path, ...files] : files));

export function insertRow(store: Store, state: MemoryState, no: number | undefined): StoredMemory {
  const { id, project, kind, status, confidence, noise, pinned, supersededBy, text, passage, ...rest } = state;
  // What `fromRow` fills in is left out, and a title that the text starts with is kept as its length.
  const {
    title,
    origin,
    sentiment,
    tags,
    sources,
    uses,
    source: { type, ...source },
  } = state;
  const short = {
    title: title && text.startsWith(title) ? title.length : title,
    origin: origin === 'rules' ? null : origin,
    sentiment: sentiment === 'neutral' ? null : sentiment,
    tags: tags.length > 0 ? tags : null,
    sources: sources.length > 0 ? sources : null,
    uses: uses.length > 0 ? uses : null,
    source,
  };
  const compact = JSON.stringify({ ...rest, ...short }, (_key, value: unknown) => value ?? undefined);
  const flags = [noise ?? false, pinned, uses.length > 0].map(Number);
  const { lastInsertRowid } = store
    .sql(
      `INSERT INTO memories
       (no, id, project, kind, status, time, confidence, noise, pinned, used, source, superseded_by, text, rest, passage)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    )
    .run(
      no ?? lastMemoryNumber(store) + 1,
      id,
      project,
      kind,
      status,
      Date.parse(state.date),
      confidence,
      flags,
      type,
      supersededBy,
      text,
      compact,
      passage ?? null,
    );
  const saved = { ...state, no: Number(lastInsertRowid) };
  for (const commit of commitsOf(state))
    store.sql(`INSERT OR IGNORE INTO ${commitTable(state)} VALUES (?, ?)`).run(commit, saved.no);
  for (const path of pathsOf(state)) store.sql('INSERT OR IGNORE INTO memory_files VALUES (?, ?)').run(path, saved.no);
  return saved;
}

// Not REPLACE: it opens a savepoint, at which FTS5 writes out all that it has gathered.
export function removeRow(store: Store, memory: StoredMemory): void {
  const { no } = memory;
  // Only search hears that a passage is gone, so its number must not go to a memory.
  if (memory.passage && no === lastMemoryNumber(store)) writeMeta(store, LAST_NUMBER, String(no));
  for (const commit of commitsOf(memory))
    store.sql(`DELETE FROM ${commitTable(memory)} WHERE commit_id = ? AND memory = ?`).run(commit, no);
  for (const path of pathsOf(memory)) store.sql('DELETE FROM memory_files WHERE path = ? AND memory = ?').run(path, no);
  store.sql('DELETE FROM memories WHERE no = ?').run(no);
}
