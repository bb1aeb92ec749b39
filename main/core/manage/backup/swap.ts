import { existsSync, linkSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Wiring } from '../../base/core/wiring.ts';
import { listMeta, writeMeta } from '../../base/store/meta.ts';
import { openStore } from '../../base/store/open.ts';
import type { Store } from '../../base/store/store.ts';

const isLive = (key: string): boolean => /^(?:place$|copies$|http-server$|connect-created:|sync\.left:)/.test(key);
const liveMeta = (store: Store): [string, string][] => listMeta(store).filter(([key]) => isLive(key));

export function dropCaches(store: Store, { cacheDroppers, liveTables }: Wiring): void {
  store.write(() => {
    for (const drop of cacheDroppers) drop(store);
    for (const table of liveTables) store.db.exec(`DELETE FROM ${table}`);
    for (const [key] of liveMeta(store)) writeMeta(store, key, null);
  });
}

/**
 * Replaces every row of a live store with those of a staged one, in one transaction. Renaming a file under other
 * processes would corrupt it; this way they simply see a write.
 */
export function replaceRows(database: string, staged: string, { liveTables }: Wiring): void {
  // A connection of its own, which has no state of the full-text index to go stale.
  const store = openStore(database);
  const { db } = store;
  try {
    db.unsafeMode(true);
    db.pragma('foreign_keys = OFF');
    db.prepare('ATTACH ? AS staged').run(staged);
    store.write(() => {
      const kept = liveMeta(store);
      const objects = store
        .sql<{ type: string; name: string; sql: string }>(
          `SELECT type, name, sql FROM staged.sqlite_schema WHERE type = 'trigger' OR (type = 'table' AND rootpage > 0)`,
        )
        .all()
        .filter(({ name }) => !name.startsWith('sqlite_stat') && !liveTables.includes(name));
      const triggers = objects.filter(({ type }) => type === 'trigger');
      for (const { name } of triggers) db.exec(`DROP TRIGGER main."${name}"`);
      for (const { name } of objects.filter(({ type }) => type === 'table')) {
        db.exec(`DELETE FROM main."${name}"; INSERT INTO main."${name}" SELECT * FROM staged."${name}"`);
      }
      for (const { sql } of triggers) db.exec(sql);
      for (const [key, value] of kept) writeMeta(store, key, value);
    });
  } finally {
    db.close();
  }
}

function damagedFolder(database: string, time: number): string {
  const folder = join(dirname(database), `damaged-${new Date(time).toISOString().replaceAll(':', '-')}`);
  mkdirSync(folder, { mode: 0o700 });
  return folder;
}

/** Copies a store whose log does not verify to where it cannot pass for a checkpoint. Returns that folder. */
export function copyAside({ db }: Store, time: number): string {
  const folder = damagedFolder(db.name, time);
  db.prepare('VACUUM INTO ?').run(join(folder, basename(db.name)));
  return folder;
}

/** Keeps a damaged database in a folder of its own, and puts a staged one in its place. Returns that folder. */
export function replaceFile(database: string, staged: string, time: number): string | null {
  const folder = existsSync(database) ? damagedFolder(database, time) : null;
  if (folder) {
    const kept = join(folder, basename(database));
    try {
      // A second name first, so that no moment passes without a database, in which an empty one would be made.
      linkSync(database, kept);
    } catch {
      renameSync(database, kept);
    }
    if (existsSync(`${database}-wal`)) renameSync(`${database}-wal`, `${kept}-wal`);
  }
  for (const suffix of ['-wal', '-shm']) rmSync(database + suffix, { force: true });
  renameSync(staged, database);
  return folder;
}
