import { memo } from '../../base/store/memo.ts';
import type { Store } from '../../base/store/store.ts';
import { filterSql, type MemoryFilter } from '../memories/read.ts';

/** The memories that a search may return. How rare a word is, is judged among them. */
export interface Scope {
  readonly size: number;
  /** 1 at the row number of each. */
  readonly has: Uint8Array;
}

/** One JSON array crosses from SQLite ten times as fast as its rows would. */
export function selectNumbers(store: Store, sql: string, ...parameters: readonly unknown[]): number[] {
  return JSON.parse(
    store
      .sql<string>(sql)
      .pluck()
      .get(...parameters) ?? '[]',
  ) as number[];
}

function readScope(store: Store, filter: MemoryFilter): Scope {
  const { where, parameters } = filterSql(filter);
  const count = (sql: string): number => store.sql<{ n: number | null }>(sql).get()?.n ?? 0;
  const has = new Uint8Array(count('SELECT max(no) AS n FROM memories') + 1);
  if (parameters.length === 0) return { size: count('SELECT count(*) AS n FROM memories'), has: has.fill(1) };
  const sql = `SELECT json_group_array(m.no) FROM memories m INDEXED BY memories_by_facets WHERE ${where}`;
  const numbers = selectNumbers(store, sql, ...parameters);
  for (const no of numbers) has[no] = 1;
  return { size: numbers.length, has };
}

export function scopeOf(store: Store, filter: MemoryFilter): Scope {
  return memo(store, `scope ${JSON.stringify(filterSql(filter))}`, () => readScope(store, filter));
}

/** The memories in scope that match an FTS5 expression. */
export function matching(store: Store, { has }: Scope, expression: string): number[] {
  const sql = 'SELECT json_group_array(rowid) FROM memory_text WHERE memory_text MATCH ?';
  return memo(store, `match ${expression}`, () => selectNumbers(store, sql, expression)).filter((no) => has[no] === 1);
}

/** BM25's inverse document frequency. */
export function rarity({ size }: Scope, count: number): number {
  return Math.log(1 + (Math.max(size - count, 0) + 0.5) / (count + 0.5));
}

const CROWD = 2_000;

/** From 0 for a handful of memories to 1 for so many that any query has a crowd of matches. */
export function crowding({ size }: Scope): number {
  return Math.min(Math.log(size) / Math.log(CROWD), 1) ** 2;
}
