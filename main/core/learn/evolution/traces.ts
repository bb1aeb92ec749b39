import type { Store } from '../../base/store/store.ts';
import type { DependencyChange } from '../../records/commits/commit.ts';
import type { Sample, Trace } from '../extract/trace.ts';
import type { Sighting } from './sightings.ts';
import { areGone, type Verdict } from './verdicts.ts';

/** How far evolution has come with a commit. */
export const STAGE = { read: 0, placed: 1, linked: 2 } as const;

function pack(numbers: readonly number[]): Buffer {
  const bytes = Buffer.allocUnsafe(numbers.length * 4);
  numbers.forEach((number, i) => bytes.writeInt32LE(number, i * 4));
  return bytes;
}

function unpack(bytes: Buffer): number[] {
  const numbers: number[] = [];
  for (let at = 0; at < bytes.length; at += 4) numbers.push(bytes.readInt32LE(at));
  return numbers;
}

export const claimKey = (memory: string, index: number): string => `${memory}#${index}`;
export const isClaimKey = (key: string): boolean => key.includes('#');
export const memoryOfKey = (key: string): string | undefined => /^m_[^#]+/.exec(key)?.[0];

/** `key` is a commit, a memory that quotes a comment, or a claim. */
export function saveTrace(store: Store, project: string, key: string, trace: Trace, stage: number): void {
  store
    .sql('INSERT OR IGNORE INTO traces (key, project, fingerprints, sample, retunes, stage) VALUES (?, ?, ?, ?, ?, ?)')
    .run(key, project, pack(trace.fingerprints), pack(trace.sample), Number(trace.retunes ?? false), stage);
}

/**
 * Gives its sample to a trace that the first release made. That release found a commit stale when its lines were gone,
 * and this counts as the last verdict, so that a new one takes the mark off again.
 */
export function completeTrace(store: Store, project: string, key: string, { sample, retunes = false }: Trace): void {
  const where = 'WHERE key = ? AND project = ? AND sample IS NULL';
  const homes = store.sql<Buffer | null>(`SELECT homes FROM traces ${where}`).pluck().get(key, project);
  store
    .sql(`UPDATE traces SET sample = ?, retunes = ?, verdict = ?, homes = NULL ${where}`)
    .run(pack(sample), Number(retunes), homes && areGone(unpack(homes)) ? 'gone' : null, key, project);
}

/** The keys of a project's traces, or those of some that it has, and whether each has its sample. */
export function tracedKeys(store: Store, project: string, among?: readonly string[]): Map<string, number> {
  const sql = `SELECT key, sample IS NOT NULL FROM traces
    WHERE ${among ? 'key IN (SELECT value FROM json_each(@among)) AND +' : ''}project = @project`;
  return new Map(
    store
      .sql<[string, number]>(sql)
      .raw()
      .all({ project, among: JSON.stringify(among) }),
  );
}

/** An earlier release may have made the commit's record, and misread its manifests. */
export function saveDependencies(
  store: Store,
  project: string,
  commit: string,
  changes: readonly DependencyChange[],
): void {
  store
    .sql('UPDATE traces SET dependencies = ? WHERE key = ? AND project = ?')
    .run(JSON.stringify(changes), commit, project);
}

/** Of one commit, or of all. */
export function rereadDependencies(store: Store, project: string, commit?: string): Map<string, DependencyChange[]> {
  const sql = `SELECT key, dependencies FROM traces
    WHERE ${commit ? 'key = @commit AND' : ''} project = @project AND dependencies IS NOT NULL`;
  const rows = store.sql<[string, string]>(sql).raw().all({ project, commit });
  return new Map(rows.map(([key, json]) => [key, JSON.parse(json) as DependencyChange[]]));
}

/** The last verdicts are kept, since the log changes only where a verdict does. */
export function saveClaimTraces(store: Store, project: string, memory: string, samples: readonly Sample[]): void {
  dropClaimTraces(store, memory, samples.length);
  const upsert = store.sql(
    `INSERT INTO traces (key, project, fingerprints, sample, stage) VALUES (?, ?, x'', ?, ${STAGE.linked})
     ON CONFLICT DO UPDATE SET sample = excluded.sample, homes = NULL`,
  );
  samples.forEach((sample, i) => upsert.run(claimKey(memory, i), project, pack(sample)));
}

export function dropClaimTraces(store: Store, memory: string, from = 0): void {
  store.sql('DELETE FROM traces WHERE key BETWEEN ? AND ?').run(claimKey(memory, from), claimKey(memory, 9));
}

export interface StoredTrace extends Trace, Sighting {
  readonly no: number;
  /** It has been looked for in the main line. */
  readonly isSeen: boolean;
  /** A memory has come to rest on it since. */
  readonly isDue: boolean;
  readonly verdict?: Verdict;
}

type Row = Record<'fingerprints' | 'sample', Buffer> & {
  no: number;
  key: string;
  homes: Buffer | null;
  verdict: Verdict | null;
  due: number;
};

const SELECT = 'SELECT no, key, fingerprints, sample, homes, verdict, due FROM traces';

const toTrace = ({ no, key, fingerprints, sample, homes, verdict, due }: Row): StoredTrace => ({
  ...{ no, key, fingerprints: unpack(fingerprints), sample: unpack(sample), homes: homes ? unpack(homes) : [] },
  ...{ isSeen: homes !== null, isDue: due === 1, verdict: verdict ?? undefined },
});

export function* tracePages(store: Store, project: string): Generator<StoredTrace[]> {
  const page = store.sql<Row>(`${SELECT} WHERE no > ? AND +project = ? AND sample IS NOT NULL ORDER BY no LIMIT 2000`);
  for (let rows = page.all(0, project); rows.length > 0; rows = page.all(rows.at(-1)?.no, project))
    yield rows.map(toTrace);
}

/** The trace of a commit; or that of a memory, and those of its claims. */
export function tracesOf(store: Store, project: string, key: string): StoredTrace[] {
  const sql = `${SELECT} WHERE key BETWEEN ? AND ? AND +project = ? AND sample IS NOT NULL`;
  return store.sql<Row>(sql).all(key, claimKey(key, 9), project).map(toTrace);
}

export function unsettledKeys(store: Store, project: string): string[] {
  const sql = `SELECT key FROM traces INDEXED BY traces_unsettled
    WHERE project = ? AND (homes IS NULL OR due) AND sample IS NOT NULL`;
  return store.sql<string>(sql).pluck().all(project);
}

/** With no verdict it has left the main line, and is looked for afresh if it returns. */
export function saveSighting(store: Store, { no, sample, homes }: StoredTrace, verdict: Verdict | undefined): void {
  store
    .sql('UPDATE traces SET sample = ?, homes = ?, verdict = coalesce(?, verdict), due = 0 WHERE no = ?')
    .run(pack(sample), verdict ? pack(homes) : null, verdict ?? null, no);
}

export function dropTrace(store: Store, project: string, key: string): void {
  store.sql('DELETE FROM traces WHERE key = ? AND project = ?').run(key, project);
}

export function readFingerprints(store: Store, project: string, key: string): number[] {
  const row = store
    .sql<Buffer>('SELECT fingerprints FROM traces WHERE key = ? AND project = ?')
    .pluck()
    .get(key, project);
  return row ? unpack(row) : [];
}

export function retunes(store: Store, project: string, commit: string): boolean {
  return store.sql('SELECT 1 FROM traces WHERE key = ? AND project = ? AND retunes').get(commit, project) !== undefined;
}

export function tracesAt(store: Store, project: string, stage: number): string[] {
  return store
    .sql<string>('SELECT key FROM traces WHERE project = ? AND stage = ? AND stage < 2')
    .pluck()
    .all(project, stage);
}

export function advance(store: Store, project: string, commit: string, stage: number): void {
  store.sql('UPDATE traces SET stage = max(stage, ?) WHERE key = ? AND project = ?').run(stage, commit, project);
}

/** Has the verdict on a commit applied again, for a memory that has only now come to rest on it. */
export function lookAgain(store: Store, project: string, commit: string): void {
  store.sql('UPDATE traces SET due = 1 WHERE key = ? AND project = ?').run(commit, project);
}

/** Has what a commit gave up and replaced be worked out again. */
export function linkAgain(store: Store, project: string, commit: string): void {
  const sql =
    'UPDATE traces SET stage = min(stage, ?), homes = NULL, dependencies = NULL WHERE key = ? AND project = ?';
  store.sql(sql).run(STAGE.placed, commit, project);
}
