const SYMBOL_NAMES: readonly (readonly [RegExp, string])[] = [
  [/\bc\+\+/gi, 'cplusplus'],
  [/\b([cf])#/gi, '$1sharp'],
  [/(^|\s)\.net\b/gi, '$1dotnet'],
];
const BEYOND_ASCII = /[^\0-\x7f]/;
const CJK = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}ー]+/gu;
const HUMP = /(?<=[\p{Ll}\d])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u;
/** A word of several, such as `maxAge` or `HTTPServer`. */
const NAME = /(?<![A-Za-z\d])[A-Za-z\d]{0,80}?(?:[a-z\d][A-Z]|[A-Z]{2}[a-z]{2})[A-Za-z\d]*/g;
/** Far quicker than `NAME` to rule out. */
const HAS_NAME = /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}/;

/** These scripts have no spaces between words, so they are indexed as overlapping pairs. */
function pairs(run: string): string {
  const characters = [...run];
  return ` ${characters.map((character, i) => character + (characters[i + 1] ?? '')).join(' ')} `;
}

/** Prepares stored text and queries alike for the full-text tokenizer: `RegExpRouter` also yields `Reg Exp Router`. */
export function searchable(text: string): string {
  let prepared = BEYOND_ASCII.test(text) ? text.normalize('NFKC').replace(CJK, pairs) : text;
  for (const [pattern, name] of SYMBOL_NAMES) prepared = prepared.replace(pattern, name);
  if (!HAS_NAME.test(prepared)) return prepared;
  return prepared.replace(NAME, (word) => `${word} ${word.split(HUMP).join(' ')}`);
}

/** Names as the words that they are made of, which is how the embedding model reads them best. */
export function spelledOut(text: string): string {
  return text
    .replace(NAME, (word) => word.split(HUMP).join(' '))
    .replace(/_+|(?<=\w)[./](?=[A-Za-z_])|\(\)/g, ' ')
    .replace(/\s+/g, ' ')
    .trim();
}

/** The words of a text as the index holds them, in order and in lower case. */
export function wordsOf(text: string): string[] {
  const prepared = searchable(text).toLowerCase();
  // Most text is ASCII, whose letters are found several times as fast.
  return prepared.match(BEYOND_ASCII.test(prepared) ? /[\p{L}\p{N}\p{M}]+/gu : /[a-z\d]+/g) ?? [];
}

const STOP_WORDS = new Set(
  `a about also an and any are as at be because been being both but by can could did do does due for from had has have
  hence her his how i if in into is it its just ll may me might my of on or our rather re s shall should since so some
  such t than that the their them then there therefore these they this those thus to too us ve very via was we were what
  when where which while who why will with would you your`.split(/\s+/),
);

/** A small word that is written as code is a name: `np.where`, `any()`. */
const AS_CODE = /(?<=[\w)]\.|::)[a-z]+|`[a-z]{2,6}`|\b[a-z]{2,6}\(/gi;

export const isStopWord = (word: string): boolean => STOP_WORDS.has(word);

/** One character of a script without spaces. The index has it as the start of a pair. */
export const isLoneCharacter = (word: string): boolean => /^[^\0-\u2e7f]$/u.test(word);

/** The words of a query that carry its meaning, in lower case. A query of only small words keeps them. */
export function queryTerms(query: string): string[] {
  const words = [...new Set(wordsOf(query))];
  // The last character of a run is in the pair before it.
  const isTail = (word: string): boolean => isLoneCharacter(word) && words.some((w) => w[1] === word);
  const names = new Set(wordsOf(query.match(AS_CODE)?.join(' ') ?? ''));
  const meaningful = words.filter((word) => (!STOP_WORDS.has(word) || names.has(word)) && !isTail(word));
  return meaningful.length > 0 ? meaningful : words;
}
