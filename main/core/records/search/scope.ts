import { memo } from '../../base/store/memo.ts';
import { selectNumbers } from '../../base/store/numbers.ts';
import type { Store } from '../../base/store/store.ts';
import { memoryNumbers, type Facets } from '../memories/query.ts';
import { lastMemoryNumber } from '../memories/read.ts';

/** The memories that a search may return. How rare a word is, is judged among them. */
export interface Scope {
  readonly size: number;
  /** 1 at the row number of each. */
  readonly has: Uint8Array;
}

function readScope(store: Store, facets: Facets): Scope {
  const has = new Uint8Array(lastMemoryNumber(store) + 1);

  const numbers = memoryNumbers(store, facets);
  for (const no of numbers) has[no] = 1;
  return { size: numbers.length, has };
}

export function scopeOf(store: Store, facets: Facets): Scope {
  return memo(store, `scope ${JSON.stringify(facets)}`, () => readScope(store, facets));
}

/** The memories that match an FTS5 expression. */
export function postings(store: Store, expression: string): number[] {
  return selectNumbers(store, 'SELECT json_group_array(rowid) FROM memory_text WHERE memory_text MATCH ?', expression);
}

/** The memories in scope that match an FTS5 expression. */
export function matching(store: Store, { has }: Scope, expression: string): number[] {
  const found: number[] = [];
  for (const no of memo(store, `match ${expression}`, () => postings(store, expression)))
    if (has[no] === 1) found.push(no);
  return found;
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
