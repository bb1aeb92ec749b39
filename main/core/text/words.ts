import { searchable } from '../../../shared/terms.ts';

export const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

const NEGATORS = wordSet('not no never cannot without nor neither none unable lack lacks lacked avoid stop stopped');
const SMALL_WORDS = wordSet(`
  a about all also always an and any are as at be because been being both but by can could did do does due each every
  for from had has have hence her his how i if in instead into is it its just may me might must my now of on once only or
  our rather s shall should since so some still such than that the their them then there therefore these they this those
  thus to too us use used uses using very was we were what when where which while who why will with would you your`);
const NUMBER_WORDS = 'two three four five six seven eight nine ten eleven twelve'.split(' ');

/** Enough of a stem that "cached", "caches" and "caching" agree. */
export function stem(word: string): string {
  if (word.length <= 3 || /\d/.test(word)) return word;
  return word
    .replace(/ie[sd]$/, 'y')
    .replace(/(?<=\w{3})(?:ations?|ions?|ments?|ures?|ing|ed|ly|es|(?<!s)s)$/, '')
    .replace(/(?<=\w{3})e$|(?<=(\w))\1$/, '');
}

/** Words in lower case and in order, with identifiers taken apart and "n't" spelled out. */
export function wordsOf(text: string): string[] {
  const spelled = text.replace(/\b(?:can|won)['’]t\b/gi, 'can not').replace(/n['’]t\b/gi, ' not');
  return (
    searchable(spelled)
      .toLowerCase()
      .match(/[\p{L}\p{N}\p{M}]+/gu) ?? []
  );
}

export const carriesMeaning = (word: string): boolean => !SMALL_WORDS.has(word) && !NEGATORS.has(word);

/** The stems of the words that carry meaning, in order. */
export function stemsOf(text: string): string[] {
  return wordsOf(text).filter(carriesMeaning).map(stem);
}

export function isNegated(text: string): boolean {
  // "A, not B" is a choice, and denies nothing.
  return wordsOf(text.replace(/, not\b/g, '')).filter((word) => NEGATORS.has(word)).length % 2 === 1;
}

/** Numbers as digits, whether written "200,000" or "four". */
export function numbersOf(text: string): string[] {
  const digits = text.replace(/(?<=\d)[,_](?=\d{3}\b)/g, '').match(/\d+(?:\.\d+)*/g) ?? [];
  const spelled = wordsOf(text).flatMap((word) => (NUMBER_WORDS.includes(word) ? NUMBER_WORDS.indexOf(word) + 2 : []));
  return [...digits, ...spelled.map(String)];
}

const TOKEN = /`[^`\n]{1,80}`|[\p{L}\d_][\p{L}\d_./:@#+-]{0,200}/gu;
const IDENTIFIER = /^`|\p{Ll}\p{Lu}|\p{Lu}{2}|\p{L}\d|\w_\w|\w{2}[.@]\p{L}|\w\/\w+[/.]|\d\/|::/u;

/** Identifiers, paths, and capitalised words that do not start a sentence. */
export function namesOf(text: string): string[] {
  return [...text.matchAll(TOKEN)].flatMap(({ 0: token, index }) => {
    const starts = /(?:^|[.!?:\n]["')]?)\s*["'(]?$/.test(text.slice(Math.max(0, index - 5), index));
    const parts = token.startsWith('`') ? [token] : token.replace(/[./:@-]+$/, '').split('-');
    return parts
      .filter((part, i) => IDENTIFIER.test(part) || (/^\p{Lu}./u.test(part) && !(starts && i === 0)))
      .map((part) => part.replace(/^`|(?:\(\))?`$/g, ''));
  });
}

/** The share of the words that the other text has too. Long stems agree if they begin alike. */
export function shareIn(words: readonly string[], others: readonly string[]): number {
  const known = new Set(others.map((word) => word.slice(0, 5)));
  const distinct = [...new Set(words)];
  return distinct.filter((word) => known.has(word.slice(0, 5))).length / (distinct.length || 1);
}
