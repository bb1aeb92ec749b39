import { selectNumbers } from '../../base/store/numbers.ts';
import type { Store } from '../../base/store/store.ts';
import { countMemories, type MemoryFilter } from '../memories/query.ts';
import { memoriesByNo } from '../memories/read.ts';
import type { StoredMemory } from '../memories/state.ts';
import { matching, scopeOf } from './scope.ts';

/** How the memories of some projects use words. Only their own text counts, not their files or diffs. */
export interface Usage {
  readonly size: number;
  /** From near 0 for a word that is everywhere to 1 for one that is in a single memory. */
  rarity(word: string): number;
  /** How many memories after a time have all of these words. */
  mentions(words: readonly string[], after: number): number;
  /** The memories that share most with these words. */
  closest(words: readonly string[], limit: number): StoredMemory[];
}

/** A word in more memories than this is simply common. */
const COMMON = 2_000;

export function usageIn(store: Store, projects: MemoryFilter['projects']): Usage {
  const scope = scopeOf(store, { projects });
  const query = (words: readonly string[], joint: string): string =>
    `text: (${words.map((word) => `"${word}"`).join(joint)})`;
  const holdersOf = (word: string): number[] => matching(store, scope, query([word], ''));
  const known = new Map<string, number>();
  const count = (word: string): number => {
    if (!known.has(word)) known.set(word, Math.min(holdersOf(word).length, COMMON));
    return known.get(word) ?? 0;
  };
  // A handful of notes says little about how common a word is, so a small project counts as a larger one.
  const total = scope.size + 200;
  return {
    size: scope.size,
    rarity: (word) => 1 - Math.log(Math.max(count(word), 1)) / Math.log(total),
    mentions(words, after) {
      const holders = matching(store, scope, query(words, ' AND ')).slice(0, COMMON);
      return countMemories(store, { projects: null, numbers: holders, since: after + 1 });
    },
    closest(words, limit) {
      // Ranking every match of a common word is slow, and would hardly change the order.
      const telling = words.filter((word) => count(word) < COMMON);
      const expression = query(telling.length > 0 ? telling : words, ' OR ');
      const holders = [...new Set((telling.length > 0 ? telling : words).flatMap(holdersOf))];
      const sql = `SELECT json_group_array(rowid) FROM (SELECT rowid FROM memory_text
        WHERE memory_text MATCH ? AND +rowid IN (SELECT value FROM json_each(?)) ORDER BY bm25(memory_text), rowid LIMIT ?)`;
      const numbers =
        holders.length > limit ? selectNumbers(store, sql, expression, JSON.stringify(holders), limit) : holders;
      return memoriesByNo(store, numbers).sort((a, b) => (a.id < b.id ? -1 : 1));
    },
  };
}
