import { wordsOf } from '../../../shared/terms.ts';
import { keywordsOf, type Terms } from './words.ts';

const NUMBER_WORDS = 'two three four five six seven eight nine ten eleven twelve'.split(' ');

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

type Term = readonly [root: string, word: string];

/** The names of several words in a text, such as `MongoDB` and `ETag`. Each is indexed whole and by its parts. */
export function namesIn(text: string): { name: string; whole: Term; parts: Term[] }[] {
  return (text.match(/[A-Za-z\d]*(?:[a-z][A-Z]|[A-Z]{2}[a-z]{2})[A-Za-z\d]*/g) ?? []).flatMap((name) => {
    const [whole, ...parts] = keywordsOf(name);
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
