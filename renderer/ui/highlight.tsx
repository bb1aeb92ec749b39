import { Fragment, type ReactNode } from 'react';
import { queryTerms } from '../../shared/terms.ts';

/** Matches each word of the query at the start of a word or of a part of an identifier, in any of its endings. */
function matcher(query: string): RegExp | undefined {
  const stems = queryTerms(query)
    .filter((term) => term.length > 1)
    .map((term) => (term.length > 5 ? term.replace(/(?:ing|ed|es|s|e)$/, '') : term));
  if (stems.length === 0) return undefined;
  const lower = stems.join('|');
  const capital = stems.map((stem) => stem.charAt(0).toUpperCase() + stem.slice(1)).join('|');
  return new RegExp(`((?:(?<![a-zA-Z])(?:${lower}|${lower.toUpperCase()})|${capital})[a-z]*)`, 'u');
}

/** Only around words, so that globs, powers and `**kwargs` stay as they are. */
const STRONG = /(?<![\w/*])\*\*(\w(?:[^*\n]*[\w.:!])?)\*\*(?![\w/*])/;

/** Remembered text, with `code` in a code face, stress in bold and the query's words marked. It is only ever text. */
export function Highlight({ text, query = '' }: { readonly text: string; readonly query?: string }): ReactNode {
  const pattern = matcher(query);
  const mark = (part: string): ReactNode =>
    pattern ? part.split(pattern).map((piece, i) => (i % 2 ? <mark key={i}>{piece}</mark> : piece)) : part;
  const prose = (part: string): ReactNode =>
    part
      .split(STRONG)
      .map((piece, i) => (i % 2 ? <strong key={i}>{mark(piece)}</strong> : <Fragment key={i}>{mark(piece)}</Fragment>));
  return text
    .split(/`{1,2}([^`\n]+)`{1,2}/)
    .map((part, i) => (i % 2 ? <code key={i}>{mark(part)}</code> : <Fragment key={i}>{prose(part)}</Fragment>));
}
