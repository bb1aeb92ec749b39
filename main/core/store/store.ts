import { chmodSync, existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import Database from 'better-sqlite3';
import { ContinuumError, systemCode } from '../../../shared/errors.ts';
import { explainStoreError } from './errors.ts';
import { MIGRATIONS } from './migrations/index.ts';

export interface Store {
  readonly db: Database.Database;
  /** A prepared statement, cached by its text. */
  sql<Row = unknown>(text: string): Database.Statement<unknown[], Row>;
  /** One short write transaction, never held across git or model work. Inside another, it joins that one. */
  write<T>(work: () => T): T;
}

const BUSY_TIMEOUT_MS = 60_000;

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

/** A helper can outlive an upgrade, so every call checks that the schema is still one that it knows. */
export function checkSchema(store: Store): void {
  schemaVersion(store.db);
}

function migrate(store: Store): void {
  store.write(() => {
    // Read again under the lock: another process may have migrated meanwhile.
    for (const migration of MIGRATIONS.slice(schemaVersion(store.db))) store.db.exec(migration);
    store.db.pragma(`user_version = ${MIGRATIONS.length}`);
  });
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
    write: <T>(work: () => T) => (db.inTransaction ? work() : (transaction.immediate(work) as T)),
  };
}

export function openStore(path: string): Store {
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  } catch (error) {
    const cause = `Cannot create the data folder ${dirname(path)} (${systemCode(error)}).`;
    throw new ContinuumError('store', cause, 'Set CONTINUUM_HOME to a folder that you can write to.');
  }
  let db: Database.Database | undefined;
  try {
    const fresh = !existsSync(path);
    db = new Database(path, { timeout: BUSY_TIMEOUT_MS });
    if (fresh) {
      chmodSync(dirname(path), 0o700);
      chmodSync(path, 0o600);
    }
    // Reading comes first, so that a newer or damaged file is never written to.
    const version = schemaVersion(db);
    useWal(db);
    db.pragma('synchronous = NORMAL');
    // Ids are random, so a batch touches pages all over the indexes. A larger cache and log keep it from rewriting them.
    db.pragma('cache_size = -32000');
    db.pragma('wal_autocheckpoint = 8000');
    db.pragma('journal_size_limit = 8000000');
    const store = wrap(db);
    if (version < MIGRATIONS.length) migrate(store);
    return store;
  } catch (error) {
    db?.close();
    throw explainStoreError(error, path);
  }
}
