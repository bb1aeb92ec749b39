import { existsSync, linkSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { writeMeta } from '../../base/store/meta.ts';
import { openStore, type Store } from '../../base/store/store.ts';

/** Tables of this computer that a restore must not turn back. */
const LIVE_TABLES = ['tokens', 'sign_ins'];
const LIVE_META = "key IN ('place', 'copies', 'http-server') OR key GLOB 'connect-created:*'";

/** What this computer once saw in its folders or served. It may have been another computer, or long ago. */
const CACHES = ['folders', 'places', 'lessons', 'operations', 'packets'];

export function dropCaches(store: Store): void {
  const exists = store.sql('SELECT 1 FROM sqlite_schema WHERE name = ?');
  store.write(() => {
    for (const table of [...CACHES, ...LIVE_TABLES]) if (exists.get(table)) store.db.exec(`DELETE FROM ${table}`);
    store.db.exec(`UPDATE traces SET stage = 0, homes = NULL; DELETE FROM meta WHERE ${LIVE_META}`);
  });
}

/**
 * Replaces every row of a live store with those of a staged one, in one transaction. Renaming a file under other
 * processes would corrupt it; this way they simply see a write.
 */
export function replaceRows(database: string, staged: string): void {
  // A connection of its own, which has no state of the full-text index to go stale.
  const store = openStore(database);
  const { db } = store;
  try {
    db.unsafeMode(true);
    db.pragma('foreign_keys = OFF');
    db.prepare('ATTACH ? AS staged').run(staged);
    store.write(() => {
      const kept = store.sql<{ key: string; value: string }>(`SELECT * FROM main.meta WHERE ${LIVE_META}`).all();
      const objects = store
        .sql<{ type: string; name: string; sql: string }>(
          `SELECT type, name, sql FROM staged.sqlite_schema WHERE type = 'trigger' OR (type = 'table' AND rootpage > 0)`,
        )
        .all()
        .filter(({ name }) => !name.startsWith('sqlite_stat') && !LIVE_TABLES.includes(name));
      const triggers = objects.filter(({ type }) => type === 'trigger');
      for (const { name } of triggers) db.exec(`DROP TRIGGER main."${name}"`);
      for (const { name } of objects.filter(({ type }) => type === 'table')) {
        db.exec(`DELETE FROM main."${name}"; INSERT INTO main."${name}" SELECT * FROM staged."${name}"`);
      }
      for (const { sql } of triggers) db.exec(sql);
      for (const { key, value } of kept) writeMeta(store, key, value);
    });
  } finally {
    db.close();
  }
}

/** Keeps a damaged database in a folder of its own, and puts a staged one in its place. Returns that folder. */
export function replaceFile(database: string, staged: string, time: number): string | null {
  const folder = join(dirname(database), `damaged-${new Date(time).toISOString().replaceAll(':', '-')}`);
  const present = existsSync(database);
  if (present) {
    mkdirSync(folder, { mode: 0o700 });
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
  return present ? folder : null;
}
