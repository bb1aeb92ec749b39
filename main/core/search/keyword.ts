import { queryTerms } from '../../../shared/terms.ts';
import { filterSql, type MemoryFilter } from '../memories/read.ts';
import type { Store } from '../store/store.ts';

export interface KeywordHit {
  readonly no: number;
  /** BM25; higher is better. */
  readonly score: number;
}

const MAX_TERMS = 48;

/** Each term is quoted, so nothing that a user types is read as query syntax. */
function matchExpression(query: string, typing: boolean): string {
  const terms = queryTerms(query).slice(0, MAX_TERMS);
  const isPrefix = (term: string, i: number): boolean =>
    /^[^\0-\u2e7f]$/.test(term) || (typing && i === terms.length - 1 && term.length > 1);
  return terms.map((term, i) => `"${term}"${isPrefix(term, i) ? '*' : ''}`).join(' OR ');
}

export function keywordHits(
  store: Store,
  query: string,
  filter: MemoryFilter,
  limit: number,
  typing = false,
): KeywordHit[] {
  const expression = matchExpression(query, typing);
  if (!expression) return [];
  const { where, parameters } = filterSql(filter);
  return store
    .sql<KeywordHit>(
      `SELECT m.no, -bm25(memory_text, 3, 1.5, 1, 0.8) AS score
       FROM memory_text CROSS JOIN memories m ON m.no = memory_text.rowid
       WHERE memory_text MATCH ? AND ${where} ORDER BY score DESC, m.id LIMIT ?`,
    )
    .all(expression, ...parameters, limit);
}
