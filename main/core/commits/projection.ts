import { markChanged, markCleared } from '../insights/changes.ts';
import { erasePayloads, eventsOf, type SubjectEvent } from '../log/events.ts';
import type { Projection } from '../log/projection.ts';
import { memoriesOfCommit } from '../memories/read.ts';
import { canonicalProject } from '../projects/project.ts';
import { indexMemory } from '../search/indexer.ts';
import type { CommitPlace, CommitRecord } from './commit.ts';

/**
 * `commit.recorded` holds a commit, and `commit.released` the whole of one that was held for review.
 * `commit.scrubbed` holds it without its words, and erases every other copy.
 */
export const commitProjection: Projection = {
  prefix: 'c',
  refresh(store, subject) {
    const events = eventsOf(store, subject);
    const first = (wanted: string): SubjectEvent | undefined =>
      events.find(({ type, payload }) => type === wanted && payload);
    const scrubbed = events.some(({ type }) => type === 'commit.scrubbed');
    if (scrubbed)
      erasePayloads(
        store,
        events.filter(({ type }) => type === 'commit.recorded' || type === 'commit.released'),
      );
    const event = first('commit.scrubbed') ?? first('commit.released') ?? first('commit.recorded');
    const before = store
      .sql<{ no: number; event: number }>('SELECT no, event FROM commits WHERE subject = ?')
      .get(subject);
    if (before) markChanged(store, 'commits', before.no);
    if (!event?.payload) {
      store.sql('DELETE FROM commits WHERE subject = ?').run(subject);
      return;
    }
    const { id, email, date, parents } = JSON.parse(event.payload) as CommitRecord;
    const project = canonicalProject(store, event.project);
    const placed = events.findLast(({ type, payload }) => type === 'commit.placed' && payload)?.payload;
    const { gone = false, branch = null } = JSON.parse(placed ?? '{}') as Partial<CommitPlace>;
    if (before) store.sql('DELETE FROM commits WHERE no = ?').run(before.no);
    const facts = [email.toLowerCase(), date, Date.parse(date), parents.length, Number(gone), branch];
    store
      .sql(
        `INSERT INTO commits (no, subject, project, id, event, email, date, time, parents, gone, branch)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      )
      .run(before?.no ?? null, subject, project, id, event.no, ...facts);
    if (before?.event === event.no) return;
    // A memory is found by its commit's words too, and sync may have delivered the memory first.
    for (const memory of memoriesOfCommit(store, project, id)) indexMemory(store, memory, memory);
  },
  clear(store) {
    store.db.exec('DELETE FROM commits');
    markCleared(store, 'commits');
  },
};
