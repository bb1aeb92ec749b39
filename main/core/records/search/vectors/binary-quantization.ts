import { EMBEDDING_MODEL } from '../../../base/embedding/model.ts';
import { memo } from '../../../base/store/memo.ts';
import type { Store } from '../../../base/store/store.ts';

/** The vectors of memories, or of single words. */
export type VectorTable = 'vectors' | 'word_vectors';

const BLOCK = 256;
const BYTES = EMBEDDING_MODEL.dimensions / 8;
const INTEGERS = BYTES / 4;
/** A query's small components say little about a sign, so only its largest ones vote. */
const VOTERS = 208;

function pack(values: Float32Array, isSet: (value: number) => boolean): Uint8Array {
  const bytes = new Uint8Array(BYTES);
  for (let i = 0; i < values.length; i++) {
    if (isSet(values[i] as number)) bytes[i >> 3] = (bytes[i >> 3] as number) | (1 << (i & 7));
  }
  return bytes;
}

const quantizeToBits = (vector: Float32Array): Uint8Array => pack(vector, (value) => value > 0);

/** Without a vector, the row's place is cleared. */
export function writeBits(store: Store, table: VectorTable, no: number, vector?: Float32Array): void {
  const block = Math.floor(no / BLOCK);
  const stored = store.sql<{ signs: Buffer }>(`SELECT signs FROM ${table}_signs WHERE block = ?`).get(block)?.signs;
  const signs = stored ?? Buffer.alloc(BLOCK * BYTES);
  signs.set(vector ? quantizeToBits(vector) : new Uint8Array(BYTES), (no % BLOCK) * BYTES);
  if (stored) store.sql(`UPDATE ${table}_signs SET signs = ? WHERE block = ?`).run(signs, block);
  else store.sql(`INSERT INTO ${table}_signs (signs, block) VALUES (?, ?)`).run(signs, block);
}

/** The signs of all rows, one after another. */
function readBits(store: Store, table: VectorTable): Int32Array {
  return memo(store, `signs ${table}`, () => {
    const blocks = store.sql<[number, Buffer]>(`SELECT block, signs FROM ${table}_signs ORDER BY block`).raw().all();
    const all = new Uint8Array(((blocks.at(-1)?.[0] ?? -1) + 1) * BLOCK * BYTES);
    for (const [block, signs] of blocks) all.set(signs, block * BLOCK * BYTES);
    return new Int32Array(all.buffer);
  });
}

/** For each byte, how many of its bits are set. */
function countByBytes(bits: number): number {
  const pairs = (bits - ((bits >>> 1) & 0x55555555)) | 0;
  const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return (fours + (fours >>> 4)) & 0x0f0f0f0f;
}

function estimate(out: Float32Array, signs: Int32Array, own: Int32Array, voters: Int32Array, rows?: Int32Array): void {
  for (let place = 0; place < out.length; place++) {
    const at = (rows ? (rows[place] as number) : place) * INTEGERS;
    if (at >= signs.length || (signs[at] === 0 && signs[at + 1] === 0)) continue;
    // Three words are added bit by bit into ones and twos, which leaves two to count.
    let lanes = 0;
    for (let i = 0; i < INTEGERS; i += 3) {
      const a = ((signs[at + i] as number) ^ (own[i] as number)) & (voters[i] as number);
      const b = ((signs[at + i + 1] as number) ^ (own[i + 1] as number)) & (voters[i + 1] as number);
      const c = ((signs[at + i + 2] as number) ^ (own[i + 2] as number)) & (voters[i + 2] as number);
      lanes = (lanes + countByBytes(a ^ b ^ c) + (countByBytes((a & b) | (c & (a ^ b))) << 1)) | 0;
    }
    out[place] = 1 - (Math.imul(lanes, 0x01010101) >>> 24) * (2 / VOTERS);
  }
}

/** About the cosine to the query of each of these rows, or of all, from signs alone. A row without a vector has NaN. */
export function estimateSimilarities(
  store: Store,
  table: VectorTable,
  query: Float32Array,
  rows?: Int32Array,
): Float32Array {
  const signs = readBits(store, table);
  const sizes = query.map(Math.abs);
  const least = sizes.toSorted().at(-VOTERS) ?? 0;
  const voters = new Int32Array(pack(sizes, (size) => size >= least).buffer);
  const out = new Float32Array(rows?.length ?? signs.length / INTEGERS).fill(NaN);
  estimate(out, signs, new Int32Array(quantizeToBits(query).buffer), voters, rows);
  return out;
}
