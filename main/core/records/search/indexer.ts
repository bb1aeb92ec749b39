import { searchable } from '../../../../shared/terms.ts';
import type { Store } from '../../base/store/store.ts';
import type { CommitObserver } from '../commits/projection.ts';
import type { MemoryObserver } from '../memories/projection.ts';
import { memoriesOfCommit } from '../memories/read.ts';
import type { MemoryState, StoredMemory } from '../memories/state.ts';
import { commitOf, documentOf } from './document.ts';
import { queueForEmbedding } from './vectors/queue.ts';
import { clearVectors, deleteVector } from './vectors/vectors.ts';
import { pruneVocabulary, resetVocabularyCount } from './vocabulary.ts';

function unindexMemory(store: Store, no: number): void {
  store.sql('DELETE FROM memory_text WHERE rowid = ?').run(no);
  store.sql('DELETE FROM unembedded WHERE memory = ?').run(no);
  deleteVector(store, 'vectors', no);
}

/** Makes a memory searchable by keyword at once, and queues it for the embedding model. */
function indexMemory(store: Store, memory: StoredMemory): void {
  const { text, message, notes, code } = documentOf(memory, memory.primary ? commitOf(store, memory) : undefined);
  store
    .sql('INSERT INTO memory_text (rowid, text, message, notes, code) VALUES (?, ?, ?, ?, ?)')
    .run(memory.no, ...[text, message, notes, code].map(searchable));
  queueForEmbedding(store, memory);
}

function clearSearchIndex(store: Store): void {
  store.db.exec(`INSERT INTO memory_text (memory_text) VALUES ('delete-all')`);
  clearVectors(store);
  resetVocabularyCount(store);
}

/** Drops the words of deleted rows: merges the index into one segment, and prunes the vocabulary. */
export function compactSearchIndex(store: Store): void {
  store.write(() => {
    store.db.exec(`INSERT INTO memory_text (memory_text) VALUES ('optimize')`);
    pruneVocabulary(store);
  });
}

/** Lines that moved leave a passage's words as they are. */
const wordsOf = ({ text, source, sources, tags, passage }: MemoryState): string =>
  JSON.stringify([text, passage ? { ...source, lines: '', commit: '' } : source, sources, tags]);

export const searchIndexer: MemoryObserver = {
  changed(store, before, after) {
    if (before && after && wordsOf(before) === wordsOf(after)) return;
    if (before) unindexMemory(store, before.no);
    if (after) indexMemory(store, after);
  },
  cleared: clearSearchIndex,
};

/** A memory is found by its commit's words too, and sync may have delivered the memory first. */
export const commitIndexer: CommitObserver = {
  worded(store, project, id) {
    for (const memory of memoriesOfCommit(store, project, id)) {
      unindexMemory(store, memory.no);
      indexMemory(store, memory);
    }
  },
};
