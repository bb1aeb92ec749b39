import { describeFacts } from '../../../shared/claims.ts';
import { clip } from '../../../shared/format.ts';
import type { Memory, Remark } from '../../../shared/memory.ts';
import { excerpt, GAP, type Excerpt } from './excerpt.ts';
import { parseMessage } from './message.ts';
import { firstSentence, unwrap } from './sentences.ts';

/** Less of an explanation than this says nothing. */
const LEAST_BODY = 60;

type Worded = Pick<Memory, 'title' | 'text' | 'reason' | 'source'> & { readonly facts?: readonly string[] };

/** All of a memory's words, as a heading and what follows it. A note has no heading. */
export function wholeWords({ title, text, reason, source, facts }: Worded): { title: string; body: string } {
  if (title !== undefined)
    return { title, body: `${parseMessage(source.quote).body}\n\n${describeFacts(facts)}`.trim() };
  // A teammate's memory of a commit, or a model's, has its whole reason beside a short text.
  if (!reason || text.includes(reason)) return { title: '', body: text };
  return { title: text.endsWith(GAP) || text.includes(unwrap(reason)) ? firstSentence(text) : text, body: reason };
}

/** A memory in about so many characters: its title, and the paragraphs that best answer the question. */
export function shortForm(memory: Worded, length: number, question?: string): Excerpt {
  const { title, body } = wholeWords(memory);
  const room = length - title.length;
  if (title && body.length > room && room < LEAST_BODY) return { text: `${clip(title, length)} ${GAP}`, cut: true };
  const { text, cut } = excerpt(body, Math.max(room, 1), question);
  return { text: [clip(title, Math.max(length, 80)), text].filter(Boolean).join('\n'), cut };
}

/** Less of a remark than this says nothing. */
const LEAST_REMARK = 200;

/** Remarks in about twice so many characters in all. The short ones come whole, and leave their room to the others. */
export function shortRemarks(
  all: readonly Remark[] = [],
  length: number,
  question?: string,
): { remarks: Remark[]; cut: boolean } {
  const shown = all.slice(0, Math.max(Math.ceil((2 * length) / LEAST_REMARK), 3));
  let [room, cut] = [2 * length, shown.length < all.length];
  const quotes = new Map<Remark, string>();
  for (const remark of shown.toSorted((a, b) => a.quote.length - b.quote.length)) {
    const share = Math.max(room / (shown.length - quotes.size), Math.min(length, LEAST_REMARK));
    const short = excerpt(remark.quote, share, question);
    quotes.set(remark, short.text);
    room -= short.text.length;
    cut ||= short.cut;
  }
  return { remarks: shown.map((remark) => ({ ...remark, quote: quotes.get(remark) ?? '' })), cut };
}
