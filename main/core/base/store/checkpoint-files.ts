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
const NAME =
  /^(\d{4}-\d\d-\d\dT\d\d)-(\d\d)-(\d\d\.\d{3}Z)-(?:(\d+)-)?(manual|automatic|migration|restore)\.checkpoint$/;
/** How many to keep of those that precede a migration, and of those that precede a restore. */
export const KEEP_SAFETY_COPIES = 2;

/** Newest first, by the serial number in each name, because a clock may have been wrong. */
function numbered(home: string): { serial: number; checkpoint: Checkpoint }[] {
  const folder = join(home, 'checkpoints');
  const names = existsSync(folder) ? readdirSync(folder).sort().reverse() : [];
  const found = names.flatMap((name) => {
    const [, hour, minute, second, number, reason] = NAME.exec(name) ?? [];
    const path = join(folder, name);
    const bytes = reason && statSync(path, { throwIfNoEntry: false })?.size;
    if (!bytes) return [];
    const time = `${hour}:${minute}:${second}`;
    // Earlier versions gave no number. Of theirs, one that is dated in the future cannot claim to be the newest.
    const serial = number ? Number(number) : Date.parse(time) > Date.now() ? -1 : 0;
    return { serial, checkpoint: { path, time, reason: reason as Checkpoint['reason'], bytes } };
  });
  return found.sort((a, b) => b.serial - a.serial);
}

/** Makes the folder if need be. */
export function checkpointPath(home: string, time: number, reason: Checkpoint['reason']): string {
  mkdirSync(join(home, 'checkpoints'), { recursive: true, mode: 0o700 });
  const serial = Math.max(numbered(home)[0]?.serial ?? 0, 0) + 1;
  return join(
    home,
    'checkpoints',
    `${new Date(time).toISOString().replaceAll(':', '-')}-${serial}-${reason}.checkpoint`,
  );
}

/** Newest first. */
export function listCheckpoints(home: string): Checkpoint[] {
  return numbered(home).map(({ checkpoint }) => checkpoint);
}

/** Newest first, without those that precede a restore: they hold what the user chose to leave. */
export function restorePoints(home: string): Checkpoint[] {
  return listCheckpoints(home).filter(({ reason }) => reason !== 'restore');
}

/** Only for when the newest of them is known to verify. */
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

/** Adds the table that marks a copy of the database as a checkpoint, and carries the settings. */
export function markAsCheckpoint(copy: Database.Database, home: string): void {
  copy.exec('CREATE TABLE checkpoint (format INTEGER NOT NULL, config BLOB)');
  const config = join(home, 'config.json');
  const settings = existsSync(config) ? readFileSync(config) : null;
  copy.prepare('INSERT INTO checkpoint VALUES (?, ?)').run(CHECKPOINT_FORMAT, settings);
}

/** Copies the database as of one moment, while others write, and marks it. */
export function snapshot(db: Database.Database, folder: string): string {
  const path = join(folder, 'continuum.db');
  db.prepare('VACUUM INTO ?').run(path);
  const copy = new Database(path);
  try {
    markAsCheckpoint(copy, dirname(db.name));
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

/** It drops no older one, because the log cannot be verified until it is migrated. */
export function checkpointBeforeMigration(db: Database.Database): void {
  const home = dirname(db.name);
  const folder = freshScratch(home, 'migrate');
  try {
    writePieces(checkpointPath(home, Date.now(), 'migration'), compressed(snapshot(db, folder)), join(folder, 'out'));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
