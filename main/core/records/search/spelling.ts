import { distance } from 'fastest-levenshtein';
import type { Store } from '../../base/store/store.ts';
import { matching, type Scope } from './scope.ts';
import type { Term } from './terms.ts';

/** A shorter word is one slip away from too many others. */
const SHORTEST = 7;

const lettersOf = (word: string): string => [...word].sort().join('');

/** One letter is wrong, missing or extra, or two have changed places. */
function isSlipOf(typed: string, meant: string): boolean {
  const apart = distance(typed, meant);
  return apart === 1 || (apart === 2 && lettersOf(typed) === lettersOf(meant));
}

/** The commonest word of these memories that a word which none has may have been meant for. */
function meantFor(store: Store, scopes: readonly Scope[], { word, stem }: Term): string | undefined {
  if (word.length < SHORTEST || !/^[a-z]+$/.test(word)) return undefined;
  const start = word.slice(0, 2);
  return store
    .sql<{ word: string; stem: string }>('SELECT word, stem FROM words WHERE stem >= ? AND stem < ? ORDER BY uses DESC')
    .all(start, `${start}{`)
    .filter((known) => isSlipOf(word, known.word) || (stem.length >= SHORTEST - 1 && isSlipOf(stem, known.stem)))
    .find((known) => scopes.some((scope) => matching(store, scope, `"${known.word}"`).length > 0))?.word;
}

/** The query with its slips of the keyboard mended, also inside names. */
export function respell(store: Store, scopes: readonly Scope[], query: string, unknown: readonly Term[]): string {
  return unknown.reduce((text, term) => {
    const meant = meantFor(store, scopes, term);
    // The first letter is right, and its case marks where a name's part begins.
    return meant ? text.replace(new RegExp(term.word, 'gi'), (typed) => typed.charAt(0) + meant.slice(1)) : text;
  }, query);
}
