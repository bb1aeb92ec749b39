import { getLoadablePath } from 'sqlite-vec';
import { describeError } from '../../../shared/errors.ts';
import { filterSql, type MemoryFilter } from '../memories/read.ts';
import type { Store } from '../store/store.ts';
import { EMBEDDING_MODEL } from './model.ts';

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
  const scale = 127 / vector.reduce((max, value) => Math.max(max, Math.abs(value)), 1e-9);
  return Buffer.from(Int8Array.from(vector, (value) => Math.round(value * scale)).buffer);
}

export function saveVector(store: Store, memory: number, vector: Float32Array): void {
  store.sql('INSERT OR REPLACE INTO vectors VALUES (?, ?, ?)').run(memory, EMBEDDING_MODEL.id, quantise(vector));
  store.sql('DELETE FROM unembedded WHERE memory = ?').run(memory);
}

export interface Neighbour {
  readonly no: number;
  readonly similarity: number;
}

const SIMILARITY = '1 - vec_distance_cosine(vec_int8(v.vector), vec_int8(?)) AS similarity';

export function nearest(store: Store, query: Float32Array, filter: MemoryFilter, limit: number): Neighbour[] {
  const { where, parameters } = filterSql(filter);
  return store
    .sql<Neighbour>(
      `SELECT m.no, ${SIMILARITY} FROM memories m JOIN vectors v ON v.memory = m.no
       WHERE ${where} AND v.model = ? ORDER BY similarity DESC LIMIT ?`,
    )
    .all(quantise(query), ...parameters, EMBEDDING_MODEL.id, limit);
}

export function similarities(store: Store, query: Float32Array, memories: readonly number[]): Neighbour[] {
  return store
    .sql<Neighbour>(
      `SELECT v.memory AS no, ${SIMILARITY} FROM vectors v
       WHERE v.memory IN (SELECT value FROM json_each(?)) AND v.model = ?`,
    )
    .all(quantise(query), JSON.stringify(memories), EMBEDDING_MODEL.id);
}
