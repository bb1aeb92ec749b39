import { searchable } from '../../../shared/terms.ts';

const SMALL_WORDS = new Set(
  `a about again all also an and any are as at be because been being but by can could did do does for from had has have
  i if in into is it its my of on or our s should since so some t than that the their them then there these they this
  those to too us via was we were when where which while who will with would you your`.split(/\s+/),
);

/** Enough to join `retry`, `retries` and `retrying`. */
export function stem(word: string): string {
  if (word.length <= 3) return word;
  const bare = word.replace(/ie[sd]$/, 'y').replace(/(?<=...)(?:ing|ed)$|(?<![su])s$/, '');
  return bare.replace(/(?<=...)e$/, '').replace(/(?<=..)([^aeiou\d])\1$/, '$1');
}

/** The stems of a text's meaningful words, with the parts of compound names. */
export function termsOf(text: string): Set<string> {
  const words =
    searchable(text)
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return new Set(words.filter((word) => !SMALL_WORDS.has(word)).map(stem));
}

/** What two sets share, as a part of both together or of the first. */
export function overlap<T>(first: ReadonlySet<T>, second: ReadonlySet<T>, of: 'both' | 'first' = 'both'): number {
  let shared = 0;
  for (const item of first) if (second.has(item)) shared++;
  return shared === 0 ? 0 : shared / (of === 'first' ? first.size : first.size + second.size - shared);
}
