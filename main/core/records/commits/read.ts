import { readPayload } from '../../base/log/read.ts';
import type { Store } from '../../base/store/store.ts';
import type { CommitRecord } from './commit.ts';

export interface CommitRow {
  readonly no: number;
  readonly project: string;
  readonly id: string;
  /** The event that holds its record. */
  readonly event: number;
  readonly email: string;
  readonly parents: number;
  readonly gone: number;
  readonly branch: string | null;
}

const ROWS = 'SELECT no, project, id, event, email, parents, gone, branch FROM commits';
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
    .sql<string>('SELECT id FROM commits WHERE project = ? AND (gone OR branch IS NOT NULL)')
    .pluck()
    .all(project);
}

export function countCommits(store: Store, project: string): number {
  return store.sql<number>('SELECT count(*) FROM commits WHERE project = ?').pluck().get(project) ?? 0;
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
