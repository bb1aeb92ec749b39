import { describeFacts } from '../../shared/claims.ts';
import type { Memory } from '../../shared/memory.ts';

const TRAILER = /^(?:[\w-]+-by: .*|-{3,})$/i;
/** A line that keeps its own row: code, a bullet, a quote, a footnote or a reference. */
const OWN_ROW = /^(?:\t| {4})|^\s*(?:[-*+>$#|]|\d+[.)] |\[[^\]]+\](?::| -)|(?:closes|fixes|refs?|see):? (?:#|http))/i;
/** A shorter line was ended by its author, and not by their editor. */
const WRAPPED_LENGTH = 50;
const LEAD_LENGTH = 160;

/** A commit message for a narrow column: its hard-wrapped lines joined, and without its sign-offs. */
export function reflow(message: string): string {
  const lines = message.split(/\r?\n/).filter((line) => !TRAILER.test(line.trim()));
  let fenced = false;
  return lines
    .map((line, index) => {
      const next = lines[index + 1] ?? '';
      if (line.startsWith('```')) fenced = !fenced;
      const prose = index > 0 && !fenced && line.length >= WRAPPED_LENGTH && !/^(?:\t| {4})/.test(line);
      return line + (prose && next && !OWN_ROW.test(next) && !next.startsWith('```') ? ' ' : '\n');
    })
    .join('')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}

/** A comment for a narrow column: each run of `//` or `#` lines becomes one. */
export function reflowComment(quote: string): string {
  return quote.replace(/^[ \t]*(\/\/[/!]?|#) .*(?:\n[ \t]*\1 .*)+/gm, (run) => run.replace(/\n\s*\S+ /g, ' '));
}

/** A memory's first sentence, to be set as its headline, and the rest. */
export function splitLead(text: string): readonly [lead: string, rest: string] {
  for (const { index } of text.slice(0, LEAD_LENGTH).matchAll(/(?<!\b(?:e\.g|i\.e|vs|etc|\.))[.!?]\s/g)) {
    const lead = text.slice(0, index + 1);
    const inCode = (lead.match(/`+/g)?.length ?? 0) % 2 === 1;
    if (!inCode) return [lead, text.slice(index + 1).trim()];
  }
  return [text, ''];
}

/** A memory's headline, and its whole reason. */
export function headed({ title, text, reason, facts }: Memory): readonly [lead: string, rest: string] {
  if (title === undefined) return splitLead(text);
  return [title, `${reason && !title.includes(reason) ? reason : ''}\n\n${describeFacts(facts)}`.trim()];
}
