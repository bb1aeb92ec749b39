import { stemmer } from 'stemmer';
import { isStopWord, queryTerms, wordsOf } from '../../../shared/terms.ts';
import { cached } from './cached.ts';

/** Porter's stem of a lower-case word, as the full-text index takes it, but `optimise` joins `optimize` too. */
export const stem = cached((word): string => {
  const plain = word
    .normalize('NFD')
    .replace(/(?<=[a-z])\p{M}+/gu, '')
    .normalize();
  return stemmer(plain.replace(/(?<=.{4})is(?=(?:e|es|ed|ing|ations?)$)/, 'iz'));
});

export const stemSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/).map(stem));

const NEGATORS = new Set(
  'not no never cannot without nor neither none unable lack lacks lacked avoid stop stopped'.split(' '),
);

/** Words that any task or title may hold, whatever it is about. */
const FILLER = stemSet(`
  add after again all always back before change each etc ever every feat fix get go implement instead let like make more
  most must need new no not now once one only other out over own plan please put same set still thing through try up update
  use want way work`);

export const isFiller = (term: string): boolean => FILLER.has(term);

const withNot = (text: string): string =>
  text.replace(/\b(?:can|won)['’]t\b/gi, 'can not').replace(/n['’]t\b/gi, ' not');

export const carriesMeaning = (word: string): boolean =>
  !isStopWord(word) &&
  !NEGATORS.has(word) &&
  !/^(?:us(?:e[sd]?|ing)|must|always|only|all|every|each|now|still|instead)$/.test(word);

/** The stems of the words that carry meaning, in order. Whether they are denied is for `isNegated` to say. */
export function stemsOf(text: string): string[] {
  return wordsOf(withNot(text)).filter(carriesMeaning).map(stem);
}

export function negatorsIn(text: string): string[] {
  // "A, not B" is a choice, and denies nothing.
  return wordsOf(withNot(text.replace(/, not\b/g, ''))).filter((word) => NEGATORS.has(word));
}

export const isNegated = (text: string): boolean => negatorsIn(text).length % 2 === 1;

/** The stems of all but the stop words, with the parts of compound names. */
export function termsOf(text: string): Set<string> {
  return new Set(
    wordsOf(withNot(text))
      .filter((word) => !isStopWord(word))
      .map(stem),
  );
}

/** Words by their stems. */
export type Terms = ReadonlyMap<string, string>;

/** The words that tell what a text is about. */
export function keywordsOf(text: string): Terms {
  const words = queryTerms(`${withNot(text)} new`).filter((word) => !/^[a-z]$/.test(word) && !FILLER.has(stem(word)));
  return new Map(words.map((word) => [stem(word), word]));
}

export const minus = (terms: Terms, others: Terms): Terms => new Map([...terms].filter(([term]) => !others.has(term)));

/** The share of the words that the other text has too. Long stems agree if they begin alike. */
export function shareIn(words: readonly string[], others: readonly string[]): number {
  const known = new Set(others.map((word) => word.slice(0, 5)));
  const distinct = [...new Set(words)];
  return distinct.filter((word) => known.has(word.slice(0, 5))).length / (distinct.length || 1);
}

/** What two sets share, as a part of both together or of the first. */
export function overlap<T>(first: ReadonlySet<T>, second: ReadonlySet<T>, of: 'both' | 'first' = 'both'): number {
  let shared = 0;
  for (const item of first) if (second.has(item)) shared++;
  return shared === 0 ? 0 : shared / (of === 'first' ? first.size : first.size + second.size - shared);
}
