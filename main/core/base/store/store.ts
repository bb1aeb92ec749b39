import Database from 'better-sqlite3';

export interface Store {
  readonly db: Database.Database;
  /** Why the file could not be opened for writing. If set, this is a copy in memory that refuses every write. */
  readonly unwritable?: Error;
  /**
   * A prepared statement, cached by its text. SQLite compiles it again at each run if a value might change its plan, as
   * one beside a join or an ORDER BY may. That costs ten lookups, so a hot statement hides its values, as `+?`.
   */
  sql<Row = unknown>(text: string): Database.Statement<unknown[], Row>;
  /** Many reads of one state, which is also quicker than locking for each. */
  read<T>(work: () => T): T;
  /** One short write transaction, never held across git or model work. Inside another, it joins that one. */
  write<T>(work: () => T): T;
}
