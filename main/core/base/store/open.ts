import { chmodSync, closeSync, existsSync, fdatasyncSync, mkdirSync, openSync, realpathSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import Database from 'better-sqlite3';
import { ContinuumError, systemCode } from '../../../../shared/errors.ts';
import { checkpointBeforeMigration, listCheckpoints } from './checkpoint-files.ts';
import { damaged, explainStoreError, isDamage, isUnwritable, lost } from './errors.ts';
import { readImage, withoutWalMode } from './image.ts';
import { wasEverLocked, withLockSync } from './lock.ts';
import { becomeNewDevice, readMeta, writeMeta } from './meta.ts';
import { MIGRATIONS } from './migrations/index.ts';
import type { Store } from './store.ts';

export const BUSY_TIMEOUT_MS = 60_000;

function schemaVersion(db: Database.Database): number {
  const version = db.pragma('user_version', { simple: true }) as number;
  if (version > MIGRATIONS.length) {
    throw new ContinuumError(
      'store',
      `${db.name} was written by a newer Continuum (schema ${version}; this one knows ${MIGRATIONS.length}), and was left as it is.`,
      'Upgrade Continuum, or restart it if you just did.',
    );
  }
  return version;
}

const openedFiles = new WeakMap<Database.Database, string>();

function fileIdentity(path: string): string {
  return String(statSync(path, { bigint: true, throwIfNoEntry: false })?.ino);
}

/** Whether opening the store again would give another: its file was replaced or removed, or could not be written. */
export function isOutdated({ db }: Store): boolean {
  return db.memory || openedFiles.get(db) !== fileIdentity(db.name);
}

/** A helper can outlive an upgrade or a recovery, so every call checks that the store is still one that it knows. */
export function checkSchema(store: Store): void {
  if (!store.db.memory && isOutdated(store)) {
    const cause = `${store.db.name} was replaced or removed while this process had it open.`;
    throw new ContinuumError('store', cause, 'Restart Continuum, or the AI tool that started it.');
  }
  schemaVersion(store.db);
}

/**
 * A commit survives a crash at once, and a power cut after this. It is called before a write is acknowledged,
 * rather than at every commit, because background work can always be done again.
 */
export function flushStore(store: Store): void {
  const path = `${store.db.name}-wal`;
  if (!existsSync(path)) return;
  let file: number;
  try {
    file = openSync(path, 'r+');
  } catch (error) {
    // Then nothing was written to it either.
    if (['EROFS', 'EACCES'].includes(systemCode(error))) return;
    throw error;
  }
  try {
    fdatasyncSync(file);
  } finally {
    closeSync(file);
  }
}

function applyMigrations(store: Store): void {
  store.write(() => {
    const version = schemaVersion(store.db);
    if (version === MIGRATIONS.length) return;
    for (const migration of MIGRATIONS.slice(version)) store.db.exec(migration);
    store.db.pragma(`user_version = ${MIGRATIONS.length}`);
  });
}

function migrate(store: Store, { staged }: OpenOptions): void {
  const run = (): void => {
    // Read again under the lock: another process may have migrated meanwhile.
    const version = schemaVersion(store.db);
    if (version === MIGRATIONS.length) return;
    if (version > 0 && !staged) checkpointBeforeMigration(store.db);
    applyMigrations(store);
  };
  withLockSync(dirname(store.db.name), 'migrate', run);
}

/** A copied data folder would continue the same chain as its original, so it becomes a device of its own. */
function claimDevice(store: Store): void {
  const place = `${fileIdentity(store.db.name)}:${realpathSync(store.db.name)}`;
  if (readMeta(store, 'place') === place) return;
  store.write(() => {
    if (readMeta(store, 'place') === place) return;
    becomeNewDevice(store);
    writeMeta(store, 'place', place);
  });
}

function keepPrivate(path: string, mode: number): void {
  const present = statSync(path).mode;
  try {
    // A folder with the sticky bit, such as /tmp, is everyone's.
    if (present & 0o077 && !(present & 0o1000)) chmodSync(path, present & mode);
  } catch (error) {
    // Some file systems have no permissions to set.
    if (!['EPERM', 'ENOTSUP', 'EROFS'].includes(systemCode(error))) throw error;
  }
}

/** SQLite does not apply the busy timeout to a change of journal mode, so processes that start together retry. */
function useWal(db: Database.Database): void {
  for (let attempt = 1; ; attempt++) {
    try {
      db.pragma('journal_mode = WAL');
      return;
    } catch (error) {
      if (!systemCode(error).startsWith('SQLITE_BUSY') || attempt === 200) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 25);
    }
  }
}

function wrap(db: Database.Database): Store {
  const statements = new Map<string, Database.Statement>();
  const transaction = db.transaction((work: () => unknown) => work());
  return {
    db,
    sql<Row>(text: string) {
      let statement = statements.get(text);
      if (!statement) statements.set(text, (statement = db.prepare(text)));
      return statement as Database.Statement<unknown[], Row>;
    },
    read: <T>(work: () => T) => (db.inTransaction ? work() : (transaction.deferred(work) as T)),
    write: <T>(work: () => T) => (db.inTransaction ? work() : (transaction.immediate(work) as T)),
  };
}

function openImage(image: Buffer): Store {
  const db = new Database(withoutWalMode(image));
  db.pragma('temp_store = MEMORY');
  return wrap(db);
}

/** A copy that takes writes when the disk does not. They are gone once it is closed. */
export function copyIntoMemory({ db }: Store): Store {
  return openImage(db.serialize());
}

function openUnwritable(path: string, unwritable: Error): Store {
  try {
    const store = openImage(readImage(path));
    if (schemaVersion(store.db) === 0) throw unwritable;
    applyMigrations(store);
    store.db.pragma('query_only = ON');
    return { ...store, unwritable };
  } catch (error) {
    throw isDamage(error) ? damaged(path) : error instanceof ContinuumError ? error : unwritable;
  }
}

export interface OpenOptions {
  /** On a full or read-only disk, gives a store that can only be read instead of an error. */
  readonly orUnwritable?: boolean;
  /** A scratch copy, which needs no checkpoint of its own. */
  readonly staged?: boolean;
}

/** Whether there was a store here that is gone. A new one is made before it is migrated, so the lock is looked at first. */
export function hasVanished(path: string): boolean {
  return wasEverLocked(dirname(path), 'migrate') && !existsSync(path);
}

export function openStore(path: string, options: OpenOptions = {}): Store {
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  } catch (error) {
    const cause = `Cannot create the data folder ${dirname(path)} (${systemCode(error)}).`;
    throw new ContinuumError('store', cause, 'Set CONTINUUM_HOME to a folder that you can write to.');
  }
  let db: Database.Database | undefined;
  try {
    // To SQLite an empty or missing file is a new database. Beside a checkpoint it is one that was cut off or lost.
    const size = statSync(path, { throwIfNoEntry: false })?.size;
    if (!size && listCheckpoints(dirname(path)).length > 0) throw size === 0 ? damaged(path) : lost(path);
    keepPrivate(dirname(path), 0o700);
    db = new Database(path, { timeout: BUSY_TIMEOUT_MS });
    keepPrivate(path, 0o600);
    // Reading comes first, so that a newer or damaged file is never written to.
    const version = schemaVersion(db);
    const foreign = 'SELECT 1 FROM sqlite_schema, pragma_user_version WHERE user_version = 0';
    if (db.prepare(foreign).get()) throw damaged(path);
    useWal(db);
    db.pragma('synchronous = NORMAL');
    // Ids are random, so a batch touches pages all over the indexes. A larger cache and log keep it from rewriting them.
    db.pragma('cache_size = -32000');
    db.pragma('wal_autocheckpoint = 8000');
    db.pragma('journal_size_limit = 8000000');
    const store = wrap(db);
    if (version < MIGRATIONS.length) migrate(store, options);
    claimDevice(store);
    openedFiles.set(db, fileIdentity(path));
    return store;
  } catch (error) {
    db?.close();
    const explained = explainStoreError(error, path);
    if (options.orUnwritable && isUnwritable(error)) return openUnwritable(path, explained as Error);
    throw explained;
  }
}
