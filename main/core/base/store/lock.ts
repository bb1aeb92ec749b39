import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { systemCode } from '../../../../shared/errors.ts';

export type Release = () => void;

const lockPath = (home: string, name: string): string => join(home, 'locks', `${name}.lock`);

export function wasEverLocked(home: string, name: string): boolean {
  return existsSync(lockPath(home, name));
}

/** An exclusive transaction on an empty SQLite file: a lock that the system frees when its holder dies. */
function lock(home: string, name: string, timeout: number): Release {
  mkdirSync(join(home, 'locks'), { recursive: true, mode: 0o700 });
  const db = new Database(lockPath(home, name), { timeout });
  try {
    // With no journal file, a lock needs no space, and can be taken on a full disk.
    db.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return () => db.close();
  } catch (error) {
    db.close();
    throw error;
  }
}

export function tryLock(home: string, name: string): Release | null {
  try {
    return lock(home, name, 0);
  } catch (error) {
    if (systemCode(error).startsWith('SQLITE_BUSY')) return null;
    throw error;
  }
}

/** For work that never awaits: the thread waits for the lock. */
export function withLockSync<T>(home: string, name: string, work: () => T): T {
  const release = lock(home, name, 120_000);
  try {
    return work();
  } finally {
    release();
  }
}

export async function withLock<T>(
  home: string,
  name: string,
  work: () => T | Promise<T>,
  { signal, onWait }: { signal?: AbortSignal; onWait?: () => void } = {},
): Promise<T> {
  let release = tryLock(home, name);
  if (!release) onWait?.();
  while (!release) {
    await sleep(50 + Math.random() * 50, undefined, { signal });
    release = tryLock(home, name);
  }
  try {
    return await work();
  } finally {
    release();
  }
}
