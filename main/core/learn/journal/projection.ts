import type { JournalEntry } from '../../../../shared/contract/journal.ts';
import { searchable } from '../../../../shared/terms.ts';
import type { Projection } from '../../base/core/wiring.ts';
import { erasePayloads, eventsOf } from '../../base/log/events.ts';
import type { Store } from '../../base/store/store.ts';
import { canonicalProject } from '../../records/projects/project.ts';
import type { ProjectMover } from '../../records/projects/projection.ts';

/** What `journal.written` holds. No event changes it, and `journal.forgotten` erases it. */
export type JournalRecord = Pick<JournalEntry, 'author' | 'by' | 'text' | 'causedBy'>;

export const journalProjection: Projection = {
  prefix: 'j',
  refresh(store, id) {
    const before = store.sql<{ no: number }>('DELETE FROM journal WHERE id = ? RETURNING no').get(id);
    if (before) store.sql('DELETE FROM journal_text WHERE rowid = ?').run(before.no);
    const events = eventsOf(store, id);
    const written = events.filter(({ type }) => type === 'journal.written');
    if (events.some(({ type }) => type === 'journal.forgotten')) return erasePayloads(store, written);
    const [event] = written;
    if (!event?.payload) return;
    const { text, causedBy } = JSON.parse(event.payload) as JournalRecord;
    const { lastInsertRowid } = store
      .sql('INSERT INTO journal (id, project, time, caused_by, event) VALUES (?, ?, ?, ?, ?)')
      .run(id, canonicalProject(store, event.project), event.time, causedBy, event.no);
    store.sql('INSERT INTO journal_text (rowid, text) VALUES (?, ?)').run(lastInsertRowid, searchable(text));
  },
  clear: (store) => store.db.exec(`DELETE FROM journal; INSERT INTO journal_text (journal_text) VALUES ('delete-all')`),
};

export const moveJournal: ProjectMover = (store, from, to) => {
  store.sql('UPDATE journal SET project = ? WHERE project = ?').run(to, from);
};

/** Drops the words of deleted entries from the index. */
export function compactJournalIndex(store: Store): void {
  store.db.exec(`INSERT INTO journal_text (journal_text) VALUES ('optimize')`);
}
