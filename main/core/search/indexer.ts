import { searchable } from '../../../shared/terms.ts';
import type { StoredMemory } from '../memories/state.ts';
import type { Store } from '../store/store.ts';
import { documentOf } from './document.ts';

export function unindexMemory(store: Store, no: number): void {
  store.sql('DELETE FROM memory_text WHERE rowid = ?').run(no);
  store.sql('DELETE FROM vectors WHERE memory = ?').run(no);
  store.sql('DELETE FROM unembedded WHERE memory = ?').run(no);
}

/** Makes a memory searchable by keyword at once, and queues it for the embedding model. */
export function indexMemory(store: Store, memory: StoredMemory, before: StoredMemory | undefined): void {
  if (before) unindexMemory(store, before.no);
  const { text, message, notes, code } = documentOf(store, memory);
  store
    .sql('INSERT INTO memory_text (rowid, text, message, notes, code) VALUES (?, ?, ?, ?, ?)')
    .run(memory.no, ...[text, message, notes, code].map(searchable));
  store.sql('INSERT INTO unembedded VALUES (?)').run(memory.no);
}

export function clearSearchIndex(store: Store): void {
  store.db.exec(
    `INSERT INTO memory_text (memory_text) VALUES ('delete-all'); DELETE FROM vectors; DELETE FROM unembedded`,
  );
}

/** Merges the index into one segment, which drops the words of deleted rows. */
export function compactSearchIndex(store: Store): void {
  store.write(() => store.db.exec(`INSERT INTO memory_text (memory_text) VALUES ('optimize')`));
}
