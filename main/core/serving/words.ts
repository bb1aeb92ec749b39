import { queryTerms } from '../../../shared/terms.ts';
import { stem } from '../evolution/words.ts';
import { filterSql, selectMemories, type MemoryFilter } from '../memories/read.ts';
import type { StoredMemory } from '../memories/state.ts';
import type { Store } from '../store/store.ts';

/** The telling words of a text, by their stems. */
export type Terms = ReadonlyMap<string, string>;

/** Words that any task or title may hold, whatever it is about. */
const EMPTY = new Set(
  `add adds adding added use using used uses make making let lets want need needs new get set put try just also all not no
  now change update fix implement work way thing things please like up out more most very only again back one own via ll ve
  re don doesn isn go going plan instead other each every after before while through over same etc ever feat`.split(
    /\s+/,
  ),
);

/** Joins `optimise` with `optimization` and `validate` with `validator`, besides the plain endings. */
function root(word: string): string {
  const spelled = word.replace(/(?<=.{4})is(?=(?:e|es|ed|ing|ations?)$)/, 'iz');
  return stem(spelled.replace(/(?<=.{4})(?:ations?|ating|ate[sd]?|ators?|ions?|ly)$/, ''));
}

export function termsOf(text: string): Terms {
  const words = queryTerms(`${text} new`).filter((word) => !EMPTY.has(word) && !/^[a-z]$/.test(word));
  return new Map(words.map((word) => [root(word), word]));
}

type Term = readonly [root: string, word: string];

/** The names of several words in a text, such as `MongoDB`. Each is indexed whole and by its parts. */
export function namesIn(text: string): { name: string; whole: Term; parts: Term[] }[] {
  return (text.match(/[A-Za-z\d]*[a-z][A-Z][A-Za-z\d]*/g) ?? []).flatMap((name) => {
    const [whole, ...parts] = termsOf(name);
    return whole && parts.length > 0 ? { name, whole, parts } : [];
  });
}

/** Terms as a phrase spells them: `mongodb` and `mongo db` each stand for all of its `MongoDB`. */
export function spelledAs(terms: Terms, phrase: string): Terms {
  const meant = namesIn(phrase)
    .filter(({ whole, parts }) => terms.has(whole[0]) || (parts.length > 1 && parts.every(([part]) => terms.has(part))))
    .flatMap(({ whole, parts }) => [whole, ...parts]);
  return meant.length > 0 ? new Map([...meant, ...terms]) : terms;
}

export const minus = (terms: Terms, others: Terms): Terms => new Map([...terms].filter(([root]) => !others.has(root)));

export function listWords(words: readonly string[]): string {
  return words.map((word) => `"${word}"`).join(', ');
}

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

const COUNT_AT_MOST = 2_000;

export function usageIn(store: Store, projects: MemoryFilter['projects']): Usage {
  const { where, parameters } = filterSql({ projects });
  const matches = `memory_text CROSS JOIN memories m ON m.no = memory_text.rowid WHERE memory_text MATCH ? AND ${where}`;
  const query = (words: readonly string[], joint: string): string =>
    `text: (${words.map((word) => `"${word}"`).join(joint)})`;
  const count = (from: string, ...values: unknown[]): number =>
    store.sql<{ n: number }>(`SELECT count(*) AS n FROM (SELECT 1 FROM ${from})`).get(...values)?.n ?? 0;
  const mentions: Usage['mentions'] = (words, after) =>
    count(`${matches} AND m.time > ? LIMIT ${COUNT_AT_MOST}`, query(words, ' AND '), ...parameters, after);
  const size = count(`memories m WHERE ${where}`, ...parameters);
  // A handful of notes says little about how common a word is, so a small project counts as a larger one.
  const total = size + 200;
  const known = new Map<string, number>();
  return {
    size,
    mentions,
    rarity(word) {
      if (!known.has(word)) known.set(word, 1 - Math.log(Math.max(mentions([word], -Infinity), 1)) / Math.log(total));
      return known.get(word) ?? 0;
    },
    closest(words, limit) {
      const tail = `WHERE m.no IN (SELECT m.no FROM ${matches} ORDER BY bm25(memory_text), m.id LIMIT ?) ORDER BY m.id`;
      return words.length > 0 ? selectMemories(store, tail, query(words, ' OR '), ...parameters, limit) : [];
    },
  };
}
