import { isLoneCharacter, queryTerms } from '../../../../shared/terms.ts';
import type { Store } from '../../base/store/store.ts';
import { stem } from '../../text/words.ts';
import { matching, rarity, type Scope } from './scope.ts';

/** A word of the query. */
export interface Term {
  readonly word: string;
  readonly stem: string;
  /** Any word that starts with it matches. */
  readonly prefix: boolean;
  /** Quoted, so that nothing that a user types is read as query syntax. */
  readonly expression: string;
  /** The memories in scope that have it. */
  readonly postings: readonly number[];
  readonly weight: number;
}

const WORDS_READ = 64;
const TERMS_KEPT = 24;
const LONGEST_ENDING = 6;

/** The index holds stems, and an unfinished word may have run past its own: `routin` on the way to `routing`. */
function lookUp(store: Store, scope: Scope, word: string, prefix: boolean): Pick<Term, 'expression' | 'postings'> {
  for (let cut = 0; ; cut++) {
    const expression = `"${word.slice(0, word.length - cut)}"${prefix ? '*' : ''}`;
    const postings = matching(store, scope, expression);
    if (!prefix || postings.length > 0 || cut === LONGEST_ENDING || word.length - cut <= 2)
      return { expression, postings };
  }
}

/** The rarest few, in the query's order. */
export function rarest<T extends Term>(terms: readonly T[], count: number): T[] {
  const kept = new Set(terms.toSorted((a, b) => b.weight - a.weight).slice(0, count));
  return terms.filter((term) => kept.has(term));
}

/** The query's words, one for each stem. */
export function queryWords(query: string): Map<string, string> {
  const words = queryTerms(query).slice(0, WORDS_READ);
  return new Map(words.map((word) => [stem(word), word]));
}

export function queryTermsIn(store: Store, scope: Scope, query: string, typing = false): Term[] {
  const terms = [...queryWords(query)].map(([stem, word], i, all): Term => {
    const open = typing && i === all.length - 1 && word.length > 1;
    const prefix = open || isLoneCharacter(word);
    const { expression, postings } = lookUp(store, scope, word, prefix);
    return { word, stem, prefix, expression, postings, weight: rarity(scope, postings.length) };
  });
  return rarest(terms, TERMS_KEPT);
}
