import type { Projection } from '../../base/core/wiring.ts';
import { erasePayloads, eventsOf, type SubjectEvent } from '../../base/log/events.ts';
import type { Store } from '../../base/store/store.ts';
import { canonicalProject } from '../projects/project.ts';
import type { ProjectMover } from '../projects/projection.ts';
import { FORGOTTEN, NO_COMMIT, type CommitPlace, type CommitRecord } from './commit.ts';

/** Something that is made from the table of commits, and must hear of changes to it. */
export interface CommitObserver {
  /** A row that was there has changed or gone. */
  changed?(store: Store, no: number): void;
  /** A commit is new, or has other words now. */
  worded?(store: Store, project: string, id: string): void;
  cleared?(store: Store): void;
}

const COPIES = ['commit.recorded', 'commit.released', 'commit.scrubbed'];
const isWordless = ({ type, payload }: SubjectEvent): boolean =>
  type === 'commit.scrubbed' && payload !== null && (JSON.parse(payload) as CommitRecord).message === FORGOTTEN;

/**
 * `commit.recorded` holds a commit, and `commit.released` the whole of one that was held for review.
 * `commit.scrubbed` holds it without some or all of its words, and erases every other copy that has any.
 * `commit.moved` says that it was another repository's, and takes it out of this project.
 */
export const commitProjection = (observers: readonly CommitObserver[]): Projection => ({
  prefix: 'c',
  refresh(store, subject) {
    const events = eventsOf(store, subject);
    const first = (wanted: string): SubjectEvent | undefined =>
      events.find(({ type, payload }) => type === wanted && payload);
    const scrubs = events.filter(({ type }) => type === 'commit.scrubbed');
    const scrub = scrubs.find(isWordless) ?? scrubs.at(-1);
    const copies = events.filter((copy) => COPIES.includes(copy.type) && copy !== scrub && !isWordless(copy));
    if (scrub) erasePayloads(store, copies);
    const event = scrub ?? first('commit.released') ?? first('commit.recorded');
    const before = store
      .sql<{ no: number; event: number }>('SELECT no, event FROM commits WHERE subject = ?')
      .get(subject);
    if (before) for (const observer of observers) observer.changed?.(store, before.no);
    if (!event?.payload || event.payload === JSON.stringify(NO_COMMIT) || first('commit.moved')) {
      store.sql('DELETE FROM commits WHERE subject = ?').run(subject);
      return;
    }
    const { id, email, date, parents, dependencies } = JSON.parse(event.payload) as CommitRecord;
    const project = canonicalProject(store, event.project);
    const placed = events.findLast(({ type, payload }) => type === 'commit.placed' && payload)?.payload;
    const { gone = false, branch = null } = JSON.parse(placed ?? '{}') as Partial<CommitPlace>;
    if (before) store.sql('DELETE FROM commits WHERE no = ?').run(before.no);
    const alters = dependencies.some(({ change }) => change !== 'updated');
    const facts = [email.toLowerCase(), date, Date.parse(date), parents.length, Number(gone), branch, Number(alters)];
    store
      .sql(
        `INSERT INTO commits (no, subject, project, id, event, email, date, time, parents, gone, branch, alters_dependencies)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      )
      .run(before?.no ?? null, subject, project, id, event.no, ...facts);
    if (before?.event === event.no) return;
    for (const observer of observers) observer.worded?.(store, project, id);
  },
  clear(store) {
    store.db.exec('DELETE FROM commits');
    for (const observer of observers) observer.cleared?.(store);
  },
});

export const moveCommits: ProjectMover = (store, from, to) => {
  store.sql('UPDATE commits SET project = ? WHERE project = ?').run(to, from);
};
