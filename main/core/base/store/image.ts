import { existsSync, readFileSync } from 'node:fs';

// The layout is in sections 1.3 and 4.1 of https://sqlite.org/fileformat2.html.
const WAL_MAGIC = 0x377f0682;
const WAL_HEADER = 32;
const FRAME_HEADER = 24;

/** Lays the transactions that a write-ahead log has committed over its database. */
function replay(database: Buffer, wal: Buffer): Buffer {
  if (wal.length < WAL_HEADER || (wal.readUInt32BE(0) & ~1) !== WAL_MAGIC) return database;
  const view = new DataView(wal.buffer, wal.byteOffset, wal.length);
  const littleEndian = wal.readUInt32BE(0) === WAL_MAGIC;
  const pageSize = wal.readUInt32BE(8);
  let [first, second] = [0, 0];
  const addToChecksum = (start: number, length: number): void => {
    for (let at = start; at < start + length; at += 8) {
      first = (first + view.getUint32(at, littleEndian) + second) >>> 0;
      second = (second + view.getUint32(at + 4, littleEndian) + first) >>> 0;
    }
  };
  addToChecksum(0, WAL_HEADER - 8);
  const frameSize = FRAME_HEADER + pageSize;
  let [end, pages] = [0, 0];
  for (let at = WAL_HEADER; at + frameSize <= wal.length; at += frameSize) {
    addToChecksum(at, 8);
    addToChecksum(at + FRAME_HEADER, pageSize);
    // A frame that is torn, or left from an earlier use of the file, ends the log.
    if (first !== wal.readUInt32BE(at + 16) || second !== wal.readUInt32BE(at + 20)) break;
    if (wal.readUInt32BE(at + 4) > 0) [end, pages] = [at + frameSize, wal.readUInt32BE(at + 4)];
  }
  if (pages === 0) return database;
  const image = Buffer.concat([database], pages * pageSize);
  for (let at = WAL_HEADER; at < end; at += frameSize) {
    wal.copy(image, (wal.readUInt32BE(at) - 1) * pageSize, at + FRAME_HEADER, at + frameSize);
  }
  return image;
}

/** A database's bytes. SQLite itself reads a write-ahead log only through an index that it must write beside it. */
export function readImage(path: string): Buffer {
  const database = readFileSync(path);
  return existsSync(`${path}-wal`) ? replay(database, readFileSync(`${path}-wal`)) : database;
}

/** SQLite opens no image in memory whose header asks for a write-ahead log. */
export function withoutWalMode(image: Buffer): Buffer {
  return image.length < 20 ? image : image.fill(1, 18, 20);
}
