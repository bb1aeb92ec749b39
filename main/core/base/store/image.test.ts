import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { tempDir } from '../../../../testing/repo.ts';
import { readImage, withoutWalMode } from './image.ts';

test('an image has each committed transaction, and no torn or left-over one', () => {
  const [path, copy] = [join(tempDir(), 'live.db'), join(tempDir(), 'copy.db')];
  const db = new Database(path).exec('PRAGMA journal_mode = WAL; CREATE TABLE rows (n, filler)');
  const insert = (n: number, bytes: number) => db.prepare('INSERT INTO rows VALUES (?, randomblob(?))').run(n, bytes);
  insert(1, 200_000);
  // The log starts again from its top, and the frames of the first row stay behind the new ones.
  db.pragma('wal_checkpoint(RESTART)');
  insert(2, 20_000);
  const before = readFileSync(`${path}-wal`);
  insert(3, 20_000);
  const [database, wal] = [readFileSync(path), readFileSync(`${path}-wal`)];
  db.close();
  const rowsWith = (log: Buffer) => {
    writeFileSync(copy, database);
    writeFileSync(`${copy}-wal`, log);
    const image = new Database(withoutWalMode(readImage(copy)));
    expect(image.pragma('integrity_check', { simple: true })).toBe('ok');
    return image.prepare('SELECT n FROM rows').pluck().all();
  };
  const inThird = wal.findIndex((byte, at) => byte !== before[at]) + 6_000;
  expect(rowsWith(wal)).toEqual([1, 2, 3]);
  expect(rowsWith(wal.subarray(0, inThird))).toEqual([1, 2]);
  expect(rowsWith(Buffer.from(wal).fill(7, inThird, inThird + 64))).toEqual([1, 2]);
  expect(rowsWith(Buffer.alloc(0))).toEqual([1]);
});
