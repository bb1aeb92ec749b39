import { hasEvent, readPayload } from '../../base/log/read.ts';
import type { Store } from '../../base/store/store.ts';
import { commitSubject, type CommitRecord } from './commit.ts';

export interface CommitRow {
  readonly no: number;
  readonly subject: string;
  readonly project: string;
  readonly id: string;
  /** The event that holds its record. */
  readonly event: number;
  readonly email: string;
  readonly parents: number;
  readonly gone: number;
  readonly branch: string | null;
}

const ROWS = 'SELECT no, subject, project, id, event, email, parents, gone, branch FROM commits';
const PAGE = 1_000;

export const recordOf = (store: Store, { event }: CommitRow): CommitRecord | undefined => readPayload(store, event);

export function commitRow(store: Store, project: string, id: string): CommitRow | undefined {
  return store.sql<CommitRow>(`${ROWS} WHERE project = ? AND id = ?`).get(project, id);
}

export function commitRows(store: Store, numbers: readonly number[]): CommitRow[] {
  return store.sql<CommitRow>(`${ROWS} WHERE no IN (SELECT value FROM json_each(?))`).all(JSON.stringify(numbers));
}

export function commitsStartingWith(store: Store, project: string, start: string): CommitRow[] {
  return store.sql<CommitRow>(`${ROWS} WHERE project = ? AND id >= ? AND id < ?`).all(project, start, `${start}g`);
}

export function commitOfSubject(store: Store, subject: string): CommitRow | undefined {
  return store.sql<CommitRow>(`${ROWS} WHERE subject = ?`).get(subject);
}

export function readCommit(store: Store, project: string, id: string): CommitRecord | undefined {
  const row = commitRow(store, project, id);
  return row && recordOf(store, row);
}

export function hasCommit(store: Store, project: string, id: string): boolean {
  return store.sql('SELECT 1 FROM commits WHERE project = ? AND id = ?').get(project, id) !== undefined;
}

/** The subject of a commit's events. One that left the project and comes back has another. */
export function subjectFor(store: Store, project: string, id: string): string {
  let subject = commitRow(store, project, id)?.subject ?? commitSubject(project, id);
  while (hasEvent(store, subject, 'commit.moved')) subject = commitSubject(subject, id);
  return subject;
}

/** The rows of the commits that a project has more than once, after another was merged into it. */
export function repeatedCommits(store: Store, project: string): CommitRow[] {
  const repeated = 'SELECT id FROM commits WHERE project = ? GROUP BY id HAVING count(*) > 1';
  return store
    .sql<CommitRow>(`${ROWS} WHERE project = ? AND id IN (${repeated}) ORDER BY subject`)
    .all(project, project);
}

/** It has neither parents nor files, as the oldest commit of a shallow clone has, and may be read again. */
export function isStub(store: Store, row: CommitRow): boolean {
  if (row.parents > 0 || recordOf(store, row)?.files.length !== 0) return false;
  return !hasEvent(store, row.subject, 'commit.scrubbed') && !hasEvent(store, row.subject, 'commit.released');
}

export function stubCommits(store: Store, project: string): string[] {
  const rows = store
    .sql<CommitRow>(`${ROWS} INDEXED BY commits_without_parents WHERE project = ? AND parents = 0`)
    .all(project);
  return rows.filter((row) => isStub(store, row)).map(({ id }) => id);
}

/** The newest commits of the main line, newest first. */
export function newestCommits(store: Store, project: string, limit: number): string[] {
  const sql = 'SELECT id FROM commits WHERE project = ? AND NOT gone AND branch IS NULL ORDER BY time DESC, no LIMIT ?';
  return store.sql<string>(sql).pluck().all(project, limit);
}

/** Every record of a project. No statement stays open, so the caller may write or wait between two. */
export function* allCommits(store: Store, project: string): Generator<CommitRecord> {
  const page = store.sql<CommitRow>(`${ROWS} WHERE project = ? AND id > ? ORDER BY id LIMIT ${PAGE}`);
  for (let rows = page.all(project, ''); rows.length > 0; rows = page.all(project, rows.at(-1)?.id)) {
    yield* rows.flatMap((row) => recordOf(store, row) ?? []);
  }
}

export function commitIds(store: Store, project: string, since = -Infinity): string[] {
  return store.sql<string>('SELECT id FROM commits WHERE project = ? AND time >= ?').pluck().all(project, since);
}

/** Those that were rewritten away, or are only on an unmerged branch. */
export function commitsOffMain(store: Store, project: string): string[] {
  return store
    .sql<string>(
      'SELECT id FROM commits INDEXED BY commits_off_main WHERE project = ? AND (gone OR branch IS NOT NULL)',
    )
    .pluck()
    .all(project);
}

/** Those that add or remove a dependency. */
export function commitsAlteringDependencies(store: Store, project: string): string[] {
  const sql =
    'SELECT id FROM commits INDEXED BY commits_altering_dependencies WHERE project = ? AND alters_dependencies';
  return store.sql<string>(sql).pluck().all(project);
}

/** Those of every project that no ref reaches any more. */
export function goneCommits(store: Store): CommitRow[] {
  return store.sql<CommitRow>(`${ROWS} WHERE gone`).all();
}

export function countCommits(store: Store, project: string): number {
  return store.sql<number>('SELECT count(*) FROM commits WHERE project = ?').pluck().get(project) ?? 0;
}

export function hasCommits(store: Store, project: string, least: number): boolean {
  return store.sql('SELECT 1 FROM commits WHERE project = ? LIMIT 1 OFFSET ?').get(project, least - 1) !== undefined;
}

export function hasHistory(store: Store, projects: readonly string[] | null): boolean {
  if (!projects) return lastCommitNumber(store) > 0;
  return projects.some((id) => store.sql('SELECT 1 FROM commits WHERE project = ?').get(id));
}

export function lastCommitNumber(store: Store): number {
  return store.sql<number | null>('SELECT max(no) FROM commits').pluck().get() ?? 0;
}

/** Each address with its number of commits, merges aside, and one of them. */
export function authorsOf(store: Store, project: string): { email: string; commits: number; id: string }[] {
  const sql =
    'SELECT email, count(*) AS commits, min(id) AS id FROM commits WHERE project = ? AND parents < 2 GROUP BY email';
  return store.sql<{ email: string; commits: number; id: string }>(sql).all(project);
}

export interface AuthoredCommit {
  readonly project: string;
  readonly id: string;
  /** The author date with its offset. */
  readonly date: string;
  readonly time: number;
}

/** An author's newest commits in any project, up to a time. */
export function commitsBy(store: Store, email: string, until: number, limit: number): AuthoredCommit[] {
  const sql = `SELECT project, id, date, time FROM commits
    WHERE email = ? COLLATE NOCASE AND time <= ? AND parents < 2 AND NOT gone ORDER BY time DESC LIMIT ?`;
  return store.sql<AuthoredCommit>(sql).all(email, until, limit);
}
