import type { Store } from '../../base/store/store.ts';
import type { Followed } from './changes.ts';

/**
 * Records of `width` numbers, one for each row number of another table. A record's first number is its project's
 * word, so 0 there means no record. Its last numbers hold its tags' words, two to a number.
 */
export interface Sheet {
  readonly name: Followed;
  readonly width: number;
  /** Where the tags begin. */
  readonly tags: number;
}

export type Records = ReadonlyMap<number, readonly number[]>;

const BLOCK = 512;
const LAST_TAG_WORD = 0xffff;

function readBlock(store: Store, { name, width }: Sheet, block: number): Uint32Array {
  const cells = new Uint32Array(BLOCK * width);
  const row = store
    .sql<{ data: Buffer }>('SELECT data FROM insight_blocks WHERE sheet = ? AND block = ?')
    .get(name, block);
  if (row) new Uint8Array(cells.buffer).set(row.data);
  return cells;
}

/** Gives each of the rows its record, or none. */
export function writeRecords(store: Store, sheet: Sheet, rows: readonly number[], records: Records): void {
  for (const [block, numbers] of Map.groupBy(rows, (no) => Math.floor(no / BLOCK))) {
    const cells = readBlock(store, sheet, block);
    for (const no of numbers) {
      const at = (no % BLOCK) * sheet.width;
      cells.fill(0, at, at + sheet.width).set(records.get(no) ?? [], at);
    }
    const used = cells.subarray(0, cells.findLastIndex(Boolean) + 1);
    store
      .sql('INSERT OR REPLACE INTO insight_blocks VALUES (?, ?, ?)')
      .run(sheet.name, block, Buffer.from(used.buffer, 0, used.byteLength));
  }
}

let scratch = new ArrayBuffer(0);

/**
 * The whole sheet. The record of row N starts at N times its width. Fresh memory of this size costs more than
 * reading into it, so one buffer serves every call: use the result before anything is awaited.
 */
export function readSheet(store: Store, { name, width }: Sheet): Uint32Array {
  const last = store
    .sql<{ no: number | null }>('SELECT max(block) AS no FROM insight_blocks WHERE sheet = ?')
    .get(name);
  const size = ((last?.no ?? -1) + 1) * BLOCK * width * 4;
  if (scratch.byteLength < size) scratch = new ArrayBuffer(size);
  const bytes = new Uint8Array(scratch, 0, size).fill(0);
  const blocks = store.sql<{ block: number; data: Buffer }>('SELECT block, data FROM insight_blocks WHERE sheet = ?');
  for (const { block, data } of blocks.iterate(name)) bytes.set(data, block * BLOCK * width * 4);
  return new Uint32Array(scratch, 0, size / 4);
}

/** Numbers a word, for good. Use it within one transaction. */
export function wordNumberer(store: Store): (word: string) => number {
  const known = new Map<string, number>();
  return (word) => {
    const no =
      known.get(word) ??
      store.sql<{ no: number }>('SELECT no FROM insight_words WHERE word = ?').get(word)?.no ??
      Number(store.sql('INSERT INTO insight_words (word) VALUES (?)').run(word).lastInsertRowid);
    known.set(word, no);
    return no;
  };
}

/** Every word, at its number. */
export function readWords(store: Store): string[] {
  const words = [''];
  for (const { no, word } of store.sql<{ no: number; word: string }>('SELECT * FROM insight_words').all()) {
    words[no] = word;
  }
  return words;
}

export function packTags({ width, tags }: Sheet, words: readonly number[]): number[] {
  const kept = words.filter((word) => word <= LAST_TAG_WORD);
  return Array.from({ length: width - tags }, (_, i) => (kept[2 * i] ?? 0) + (kept[2 * i + 1] ?? 0) * 0x10000);
}

/** The word of a record's Nth tag, or 0 past its last. */
export function tagAt(sheet: Sheet, cells: Uint32Array, at: number, place: number): number {
  const cell = sheet.tags + (place >> 1);
  return cell < sheet.width ? ((cells[at + cell] as number) >>> ((place & 1) << 4)) & LAST_TAG_WORD : 0;
}

export function hasTag(sheet: Sheet, cells: Uint32Array, at: number, word: number): boolean {
  for (let place = 0, tag; (tag = tagAt(sheet, cells, at, place)); place++) if (tag === word) return true;
  return false;
}
