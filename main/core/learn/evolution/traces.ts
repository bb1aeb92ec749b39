import type { Store } from '../../base/store/store.ts';

/** How far evolution has come with a commit. */
export const STAGE = { read: 0, placed: 1, linked: 2 } as const;

export function pack(numbers: readonly number[]): Buffer {
  const bytes = Buffer.allocUnsafe(numbers.length * 4);
  numbers.forEach((number, i) => bytes.writeInt32LE(number, i * 4));
  return bytes;
}

export function unpack(bytes: Buffer): number[] {
  const numbers: number[] = [];
  for (let at = 0; at < bytes.length; at += 4) numbers.push(bytes.readInt32LE(at));
  return numbers;
}

/** `key` is a commit, or a memory that quotes a comment. */
export function saveTrace(store: Store, project: string, key: string, marks: readonly number[], stage: number): void {
  store
    .sql('INSERT OR IGNORE INTO traces (key, project, marks, stage) VALUES (?, ?, ?, ?)')
    .run(key, project, pack(marks), stage);
}

export function dropTrace(store: Store, project: string, key: string): void {
  store.sql('DELETE FROM traces WHERE key = ? AND project = ?').run(key, project);
}

export function readFingerprints(store: Store, project: string, key: string): number[] {
  const row = store.sql<{ marks: Buffer }>('SELECT marks FROM traces WHERE key = ? AND project = ?').get(key, project);
  return row ? unpack(row.marks) : [];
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

/** Has a commit's lines looked for again, for a memory that has only now come to rest on it. */
export function lookAgain(store: Store, project: string, commit: string): void {
  store.sql('UPDATE traces SET homes = NULL WHERE key = ? AND project = ?').run(commit, project);
}

/** Has what a commit gave up and replaced be worked out again. */
export function linkAgain(store: Store, project: string, commit: string): void {
  const sql = 'UPDATE traces SET stage = min(stage, ?), homes = NULL WHERE key = ? AND project = ?';
  store.sql(sql).run(STAGE.placed, commit, project);
}
