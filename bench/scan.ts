import Database from 'better-sqlite3';
import { getLoadablePath } from 'sqlite-vec';
import { EMBEDDING_MODEL } from '../main/core/base/embedding/model.ts';
import type { Store } from '../main/core/base/store/store.ts';
import { restoreVector } from '../main/core/records/search/vectors/vectors.ts';

/**
 * The baseline: the vectors of the memories as float32 in a sqlite-vec table, in memory. Those of passages are left out.
 * Gives the nearest rows.
 */
export function exactScan(store: Store): (query: Float32Array, count: number) => number[] {
  const db = new Database(':memory:');
  db.loadExtension(getLoadablePath());
  db.exec(`CREATE VIRTUAL TABLE scan USING vec0 (vector float[${EMBEDDING_MODEL.dimensions}])`);
  const insert = db.prepare('INSERT INTO scan (rowid, vector) VALUES (?, ?)');
  db.transaction(() => {
    for (const { no, vector } of store
      .sql<{ no: number; vector: Buffer }>(
        'SELECT no, vector FROM vectors JOIN memories USING (no) WHERE passage IS NULL',
      )
      .iterate()) {
      insert.run(BigInt(no), restoreVector(vector));
    }
  })();
  const nearest = db.prepare<[Float32Array, number], number>('SELECT rowid FROM scan WHERE vector MATCH ? AND k = ?');
  return (query, count) => nearest.pluck().all(query, count);
}
