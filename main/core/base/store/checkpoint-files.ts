import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  rmSync,
  statSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import Database from 'better-sqlite3';
import type { Checkpoint } from '../../../../shared/contract/durability.ts';
import { writePieces } from '../../../system/files.ts';

export const CHECKPOINT_FORMAT = 1;
const NAME = /^(\d{4}-\d\d-\d\dT\d\d)-(\d\d)-(\d\d\.\d{3}Z)-(manual|automatic|migration|restore)\.checkpoint$/;
/** How many to keep of those that precede a migration, and of those that precede a restore. */
export const KEEP_SAFETY_COPIES = 2;

/** Makes the folder if need be. */
export function checkpointPath(home: string, time: number, reason: Checkpoint['reason']): string {
  mkdirSync(join(home, 'checkpoints'), { recursive: true, mode: 0o700 });
  return join(home, 'checkpoints', `${new Date(time).toISOString().replaceAll(':', '-')}-${reason}.checkpoint`);
}

/** Newest first. */
export function listCheckpoints(home: string): Checkpoint[] {
  const folder = join(home, 'checkpoints');
  const names = existsSync(folder) ? readdirSync(folder).sort().reverse() : [];
  return names.flatMap((name) => {
    const [, hour, minute, second, reason] = NAME.exec(name) ?? [];
    const path = join(folder, name);
    const bytes = reason && statSync(path, { throwIfNoEntry: false })?.size;
    return bytes ? { path, time: `${hour}:${minute}:${second}`, reason: reason as Checkpoint['reason'], bytes } : [];
  });
}

/** Not one that precedes a restore: that holds what the user chose to leave. */
export function newestCheckpoint({ home }: { readonly home: string }): Checkpoint | undefined {
  return listCheckpoints(home).find(({ reason }) => reason !== 'restore');
}

export function pruneCheckpoints(home: string, reason: Checkpoint['reason'], keep: number): void {
  const alike = listCheckpoints(home).filter((checkpoint) => checkpoint.reason === reason);
  for (const { path } of alike.slice(keep)) rmSync(path, { force: true });
}

export function scratchPath(home: string, name: string): string {
  return join(home, 'scratch', name);
}

/** An empty folder for work under the lock of the same name. What a killed process left in it is removed. */
export function freshScratch(home: string, name: string): string {
  const folder = scratchPath(home, name);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return folder;
}

/** Copies the database as of one moment, while others write, and adds the table that marks it as a checkpoint. */
export function snapshot(db: Database.Database, folder: string): string {
  const path = join(folder, 'continuum.db');
  db.prepare('VACUUM INTO ?').run(path);
  const copy = new Database(path);
  try {
    copy.exec('CREATE TABLE checkpoint (format INTEGER NOT NULL, config BLOB)');
    const config = join(dirname(db.name), 'config.json');
    const settings = existsSync(config) ? readFileSync(config) : null;
    copy.prepare('INSERT INTO checkpoint VALUES (?, ?)').run(CHECKPOINT_FORMAT, settings);
  } finally {
    copy.close();
  }
  return path;
}

/** A file as a series of gzip members, which any gunzip reads as one. */
export function* compressed(path: string): Generator<Buffer> {
  const file = openSync(path, 'r');
  const buffer = Buffer.allocUnsafe(1 << 20);
  try {
    for (let count; (count = readSync(file, buffer)) > 0;) yield gzipSync(buffer.subarray(0, count), { level: 3 });
  } finally {
    closeSync(file);
  }
}

export function checkpointBeforeMigration(db: Database.Database): void {
  const home = dirname(db.name);
  const folder = freshScratch(home, 'migrate');
  try {
    writePieces(checkpointPath(home, Date.now(), 'migration'), compressed(snapshot(db, folder)), join(folder, 'out'));
    pruneCheckpoints(home, 'migration', KEEP_SAFETY_COPIES);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
