import { describeFacts } from '../../../shared/claims.ts';
import { clip } from '../../../shared/format.ts';
import type { Memory } from '../../../shared/memory.ts';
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
