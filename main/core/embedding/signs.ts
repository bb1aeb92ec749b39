import type { Store } from '../store/store.ts';
import { EMBEDDING_MODEL } from './model.ts';

/** The vectors of memories, or of single words. */
export type VectorTable = 'vectors' | 'word_vectors';

const BLOCK = 256;
const BYTES = EMBEDDING_MODEL.dimensions / 8;
const INTEGERS = BYTES / 4;
/** A query's small components say little about a sign, so only its largest ones vote. */
const VOTERS = 208;

function pack(bits: readonly boolean[]): Uint8Array {
  const bytes = new Uint8Array(BYTES);
  bits.forEach((bit, i) => (bytes[i >> 3] = (bytes[i >> 3] as number) | (Number(bit) << (i & 7))));
  return bytes;
}

const signsOf = (vector: Float32Array): Uint8Array => pack(Array.from(vector, (value) => value > 0));

/** Without a vector, the row's place is cleared. */
export function writeSigns(store: Store, table: VectorTable, no: number, vector?: Float32Array): void {
  const block = Math.floor(no / BLOCK);
  const stored = store.sql<{ signs: Buffer }>(`SELECT signs FROM ${table}_signs WHERE block = ?`).get(block)?.signs;
  const signs = stored ?? Buffer.alloc(BLOCK * BYTES);
  signs.set(vector ? signsOf(vector) : new Uint8Array(BYTES), (no % BLOCK) * BYTES);
  if (stored) store.sql(`UPDATE ${table}_signs SET signs = ? WHERE block = ?`).run(signs, block);
  else store.sql(`INSERT INTO ${table}_signs (signs, block) VALUES (?, ?)`).run(signs, block);
}

export interface SignBlock {
  readonly first: number;
  readonly signs: Int32Array;
}

/** Read anew for each search, which takes a few milliseconds and is never out of date. */
export function readSigns(store: Store, table: VectorTable): SignBlock[] {
  return store
    .sql<{ block: number; signs: Buffer }>(`SELECT block, signs FROM ${table}_signs ORDER BY block`)
    .all()
    .map(({ block, signs }) => ({
      first: block * BLOCK,
      signs: new Int32Array(signs.buffer, signs.byteOffset, BLOCK * INTEGERS),
    }));
}

function estimateBlock(out: Float32Array, { first, signs }: SignBlock, own: Int32Array, voters: Int32Array): void {
  for (let row = 0, at = 0; row < BLOCK; row++, at += INTEGERS) {
    if (signs[at] === 0 && signs[at + 1] === 0) continue;
    // Counts the bits that differ, in four lanes of a byte each.
    let lanes = 0;
    for (let i = 0; i < INTEGERS; i++) {
      let bits = ((signs[at + i] as number) ^ (own[i] as number)) & (voters[i] as number);
      bits = (bits - ((bits >>> 1) & 0x55555555)) | 0;
      bits = (bits & 0x33333333) + ((bits >>> 2) & 0x33333333);
      lanes = (lanes + ((bits + (bits >>> 4)) & 0x0f0f0f0f)) | 0;
    }
    out[first + row] = 1 - (2 * (Math.imul(lanes, 0x01010101) >>> 24)) / VOTERS;
  }
}

/** About the cosine of each row to the query, by row number, from signs alone. A row without a vector has NaN. */
export function estimateSimilarities(blocks: readonly SignBlock[], query: Float32Array, rows = 0): Float32Array {
  const sizes = query.map(Math.abs);
  const least = sizes.toSorted().at(-VOTERS) ?? 0;
  const own = new Int32Array(signsOf(query).buffer);
  const voters = new Int32Array(pack(Array.from(sizes, (size) => size >= least)).buffer);
  const out = new Float32Array(Math.max(rows, (blocks.at(-1)?.first ?? 0) + BLOCK)).fill(NaN);
  for (const block of blocks) estimateBlock(out, block, own, voters);
  return out;
}
