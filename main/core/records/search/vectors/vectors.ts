import { getLoadablePath } from 'sqlite-vec';
import { describeError } from '../../../../../shared/errors.ts';
import { EMBEDDING_MODEL } from '../../../base/embedding/model.ts';
import type { Store } from '../../../base/store/store.ts';
import { writeBits, type VectorTable } from './binary-quantization.ts';

const troubles = new WeakMap<Store, string | undefined>();

/** Loads sqlite-vec once, and says why if it cannot be loaded: it has no binary for some systems. */
export function vectorTrouble(store: Store): string | undefined {
  if (!troubles.has(store)) {
    try {
      // SQLite cannot open a library inside the packaged app's archive.
      store.db.loadExtension(getLoadablePath().replace(/app\.asar(?=[\\/])/, 'app.asar.unpacked'));
      troubles.set(store, undefined);
    } catch (error) {
      troubles.set(store, `sqlite-vec cannot run here: ${describeError(error)}`);
    }
  }
  return troubles.get(store);
}

/** Cosine distance ignores length, so each vector is scaled to use the whole int8 range. */
function quantise(vector: Float32Array): Buffer {
  let largest = 1e-9;
  for (const value of vector) largest = Math.max(largest, Math.abs(value));
  const scaled = new Int8Array(vector.length);
  for (let i = 0; i < vector.length; i++) scaled[i] = Math.round((vector[i] as number) * (127 / largest));
  return Buffer.from(scaled.buffer);
}

export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += (a[i] as number) * (b[i] as number);
  return sum;
}

/** A stored vector as a unit vector again. */
export function restoreVector(bytes: Buffer): Float32Array {
  const vector = new Float32Array(new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length));
  const length = Math.sqrt(dot(vector, vector));
  return vector.map((value) => value / length);
}

export function saveVector(store: Store, table: VectorTable, no: number, vector: Float32Array): void {
  store.sql(`INSERT OR REPLACE INTO ${table} VALUES (?, ?, ?)`).run(no, EMBEDDING_MODEL.id, quantise(vector));
  writeBits(store, table, no, vector);
}

export function deleteVector(store: Store, table: VectorTable, no: number): void {
  if (store.sql(`DELETE FROM ${table} WHERE no = ?`).run(no).changes > 0) writeBits(store, table, no);
}

export function clearVectors(store: Store): void {
  for (const table of ['vectors', 'vectors_signs', 'words', 'word_vectors', 'word_vectors_signs', 'unembedded']) {
    store.db.exec(`DELETE FROM ${table}`);
  }
}

/** The model that made the stored vectors, if there are any. */
export function vectorModel(store: Store): string | undefined {
  return store.sql<{ model: string }>('SELECT model FROM vectors LIMIT 1').get()?.model;
}

/** The cosine of each of these rows to the query. A row without a vector is left out. */
export function similarities(
  store: Store,
  table: VectorTable,
  query: Float32Array,
  rows: readonly number[],
): Map<number, number> {
  const pairs = store
    .sql<[number, number]>(
      `SELECT v.no, 1 - vec_distance_cosine(vec_int8(v.vector), vec_int8(?))
       FROM json_each(?) j CROSS JOIN ${table} v ON v.no = j.value`,
    )
    .raw()
    .all(quantise(query), JSON.stringify(rows));
  return new Map(pairs);
}

/** The cosine of two memories' stored vectors, which needs no model. */
export function storedSimilarity(store: Store, first: number, second: number): number | undefined {
  const [a, b] = [first, second].map((no) =>
    store.sql<Buffer>('SELECT vector FROM vectors WHERE no = ?').pluck().get(no),
  );
  return a && b && dot(restoreVector(a), restoreVector(b));
}

/** The direction of some memories together. Nothing if none has a vector. */
export function centroid(store: Store, rows: readonly number[]): Float32Array | undefined {
  const [sum, ...others] = store
    .sql<Buffer>('SELECT vector FROM json_each(?) j CROSS JOIN vectors v ON v.no = j.value')
    .pluck()
    .all(JSON.stringify(rows))
    .map(restoreVector);
  if (!sum) return undefined;
  for (const other of others) other.forEach((value, i) => (sum[i] = (sum[i] as number) + value));
  const length = Math.sqrt(dot(sum, sum));
  return sum.map((value) => value / length);
}
