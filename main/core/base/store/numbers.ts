import type { Store } from './store.ts';

/** One JSON array crosses from SQLite ten times as fast as its rows would. */
export function selectNumbers(store: Store, sql: string, ...parameters: readonly unknown[]): number[] {
  return JSON.parse(
    store
      .sql<string>(sql)
      .pluck()
      .get(...parameters) ?? '[]',
  ) as number[];
}
