import { searchable } from '../../../../shared/terms.ts';
import type { Store } from '../../base/store/store.ts';
import type { StoredMemory } from '../memories/state.ts';
import { commitOf, documentOf } from './document.ts';
import { clearVectors, deleteVector } from './vectors/vectors.ts';
import { pruneVocabulary, resetVocabularyCount } from './vocabulary.ts';

export function unindexMemory(store: Store, no: number): void {
  store.sql('DELETE FROM memory_text WHERE rowid = ?').run(no);
  store.sql('DELETE FROM unembedded WHERE memory = ?').run(no);
  deleteVector(store, 'vectors', no);
}

/** Makes a memory searchable by keyword at once, and queues it for the embedding model. */
export function indexMemory(store: Store, memory: StoredMemory, before: StoredMemory | undefined): void {
  if (before) unindexMemory(store, before.no);
  const { text, message, notes, code } = documentOf(memory, memory.primary ? commitOf(store, memory) : undefined);
  store
    .sql('INSERT INTO memory_text (rowid, text, message, notes, code) VALUES (?, ?, ?, ?, ?)')
    .run(memory.no, ...[text, message, notes, code].map(searchable));
  store.sql('INSERT INTO unembedded VALUES (?, ?)').run(memory.no, Date.parse(memory.date));
}

export function clearSearchIndex(store: Store): void {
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
