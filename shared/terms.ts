const SYMBOL_NAMES: readonly (readonly [RegExp, string])[] = [
  [/\bc\+\+/gi, 'cplusplus'],
  [/\b([cf])#/gi, '$1sharp'],
  [/(^|\s)\.net\b/gi, '$1dotnet'],
];
const CJK = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}ー]+/gu;
const HUMP = /(?<=[\p{Ll}\d])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u;

/** These scripts have no spaces between words, so they are indexed as overlapping pairs. */
function pairs(run: string): string {
  const characters = [...run];
  return ` ${characters.map((character, i) => character + (characters[i + 1] ?? '')).join(' ')} `;
}

/** Prepares stored text and queries alike for the full-text tokenizer: `RegExpRouter` also yields `Reg Exp Router`. */
export function searchable(text: string): string {
  let prepared = /[^\0-\x7f]/.test(text) ? text.normalize('NFKC').replace(CJK, pairs) : text;
  for (const [pattern, name] of SYMBOL_NAMES) prepared = prepared.replace(pattern, name);
  return prepared.replace(/[A-Za-z\d]{2,80}/g, (word) =>
    /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}/.test(word) ? `${word} ${word.split(HUMP).join(' ')}` : word,
  );
}

const STOP_WORDS = new Set(
  `a about an and any are as at be been being but by can could did do does for from had has have how i if in into is it
  its me my of on or our s should so some t than that the their them then there these they this those to us was we were
  what when where which who why will with would you your`.split(/\s+/),
);

/** The words of a query that carry its meaning, in lower case. A query of only small words keeps them. */
export function queryTerms(query: string): string[] {
  const words = [
    ...new Set(
      searchable(query)
        .toLowerCase()
        .match(/[\p{L}\p{N}\p{M}]+/gu) ?? [],
    ),
  ];
  // The last character of a run is in the pair before it.
  const isTail = (word: string): boolean => /^[^\0-\u2e7f]$/.test(word) && words.some((w) => w[1] === word);
  const meaningful = words.filter((word) => !STOP_WORDS.has(word) && !isTail(word));
  return meaningful.length > 0 ? meaningful : words;
}
