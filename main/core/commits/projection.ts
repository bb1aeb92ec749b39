import { erasePayloads, eventsOf } from '../log/events.ts';
import type { Projection } from '../log/projection.ts';
import { memoriesOfCommit } from '../memories/read.ts';
import { canonicalProject } from '../projects/project.ts';
import { indexMemory } from '../search/indexer.ts';
import type { CommitRecord } from './commit.ts';

/** `commit.recorded` holds a commit. `commit.scrubbed` holds it without its words, and erases every other copy. */
export const commitProjection: Projection = {
  prefix: 'c',
  refresh(store, subject) {
    const events = eventsOf(store, subject);
    const scrubbed = events.some(({ type }) => type === 'commit.scrubbed');
    const recorded = events.filter(({ type }) => type === 'commit.recorded');
    if (scrubbed) erasePayloads(store, recorded);
    const event = events.find(({ type, payload }) => payload && (!scrubbed || type === 'commit.scrubbed'));
    if (!event?.payload) {
      store.sql('DELETE FROM commits WHERE subject = ?').run(subject);
      return;
    }
    const { id, email, date, parents } = JSON.parse(event.payload) as CommitRecord;
    const project = canonicalProject(store, event.project);
    const no = store.sql<{ no: number }>('SELECT no FROM commits WHERE subject = ?').get(subject)?.no;
    if (no !== undefined) store.sql('DELETE FROM commits WHERE no = ?').run(no);
    store
      .sql(
        'INSERT INTO commits (no, subject, project, id, event, email, date, time, parents) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)',
      )
      .run(no ?? null, subject, project, id, event.no, email.toLowerCase(), date, Date.parse(date), parents.length);
    // A memory is found by its commit's words too, and sync may have delivered the memory first.
    for (const memory of memoriesOfCommit(store, project, id)) indexMemory(store, memory, memory);
  },
  clear: (store) => store.db.exec('DELETE FROM commits'),
};
