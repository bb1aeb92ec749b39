import { wordsOf } from '../../../../shared/terms.ts';
import { cached } from '../../text/cached.ts';

/** Names, numbers and the operators that decide something. Brackets, quotes and separators are layout. */
const TOKEN =
  /\d+(?:[._]\d+)*|[\p{L}_][\p{L}\p{N}_]*|[=!]==?|[<>]=|&&|\|\||\?\?|(?<= )[<>+*/%-](?= )|!(?=[\w(])(?<!\w!)/gu;
/** Words that say how a language declares a thing, and nothing of what it does. */
const CEREMONY = new Set(
  `const let var mut final static pub crate public private protected internal export default readonly self this def fn func
  function as ref dyn impl new t typing`.split(/\s+/),
);
const VALUE = /^(?:\d.*|\W+|true|false|not|and|or)$/i;

export const tokensOf = (line: string): string[] => (line.match(TOKEN) ?? []).filter((token) => !CEREMONY.has(token));

/** The same, without a comment at the end of the line. */
export const codeOf = (line: string): string[] => tokensOf(line.replace(/(?<=\S)\s+(?:\/\/|# ).*/, ''));

/** Whether changing this token changes what the line does, whatever the names are. */
export const isValue = (token: string): boolean => VALUE.test(token);

const partsOfToken = cached((token) => (isValue(token) ? [token.toLowerCase()] : wordsOf(token)));

/** The words of names, so that `maxAge` is like `MAX_AGE_MS`. */
export const partsOf = (tokens: readonly string[]): Set<string> => new Set(tokens.flatMap(partsOfToken));

export const isComment = (line: string): boolean =>
  /^\s*(?:\/\/|\/\*|\*(?: |\/|$)|#(?: |:|$)|-- |[rRuU]?(?:"""|'''))/.test(line);

/** The strings and compound names of a line, which are likely to outlive a rewrite. The longest is first. */
export function landmarksOf(line: string): string[] {
  const strings = [...line.matchAll(/(["'`])(.*?)\1/g)].map(([, , text = '']) => text.trim());
  const names = tokensOf(line).filter((token) => /[a-z][A-Z]|[^\W_]_[^\W_]/.test(token));
  return [...new Set([...strings, ...names])].filter((text) => text.length >= 8).sort((a, b) => b.length - a.length);
}
