import type { Kind } from '../../../../shared/memory.ts';
import { checkSpecificity, leansOnContext, specificWords } from '../../records/gate/specificity.ts';
import { asSentence, splitSentences } from '../../text/sentences.ts';
import { shareIn } from '../../text/words.ts';
import {
  ATTEMPT,
  DEFERS,
  givesReason,
  kindOfSentence,
  LOOKS_INTO,
  REQUEST,
  RESOLVES,
  tellsOutcome,
  UNSURE,
} from './cues.ts';
import type { Turn } from './transcript.ts';

export interface Remark {
  readonly kind: Kind;
  readonly text: string;
  readonly quote: string;
  readonly turn: Turn;
  /** The turns that the quote is from. */
  readonly evidence: string;
}

interface Said {
  readonly text: string;
  readonly raw: string;
  readonly turn: Turn;
  /** The number of its turn. */
  readonly place: number;
}

const SENTENCE_LENGTH = 400;
const TURN_LENGTH = 20_000;
const FILLER =
  /^(?:(?:ok(?:ay)?|so|also|and|but|btw|oh|well|hmm+|ugh|yeah|yes|right|alright|anyway|actually|honestly|great|cool|noted|got it|nah|nope|fine|nice|sweet|hm|one more thing)\b[,:.!\s—–-]*)+/i;
/** Lines of a log, a stack trace or code that were pasted without a fence. */
const PASTED = /^(?:at |\[|\d{4}-\d\d|\w*(?:Error|Exception|Warning)\b|(?:ERROR|WARN|INFO|FAIL|npm) |\/\/|#)|[{};]$/;
/** A log goes on to the end of its paragraph, and a paragraph in quotation marks is someone else's word. */
const OTHERS_WORDS =
  /^[ \t]*(?:at \S+ \(|\[?\d{4}-\d\d-\d\d[T ]\d|\w*(?:Error|Exception):|\[?(?:FATAL|ERROR|WARN|INFO|FAIL)\b|Traceback).*(?:\n.+)*|^["“][^"“”]{40,2000}["”]$/gm;
const SAME = 0.6;
/** How many sentences on an answer may come. It also keeps a very long conversation linear. */
const LOOK_AHEAD = 400;

function saidIn(turns: readonly Turn[]): Said[] {
  return turns.flatMap((turn, place) =>
    splitSentences(turn.text.slice(0, TURN_LENGTH).replace(OTHERS_WORDS, (words) => words.replace(/./g, ' ')))
      .filter(({ text }) => text.length <= SENTENCE_LENGTH && !PASTED.test(text))
      .map(({ text, start, end }) => ({
        text: text.replaceAll('**', '').replace(FILLER, ''),
        raw: turn.text.slice(start, end),
        turn,
        place,
      }))
      .filter(({ text }) => text),
  );
}

const overlap = (one: string, other: string): number => shareIn(specificWords(one), specificWords(other));
const isVague = (text: string): boolean => leansOnContext(text) || checkSpecificity(text, 3) !== undefined;

/** The sentences that make a remark stand alone: what "that" was, and how an attempt ended. */
function withContext(all: readonly Said[], at: number, kind: Kind): Said[] {
  const [before, said, after] = [all[at - 1], all[at] as Said, all[at + 1]];
  const parts = [said];
  if (kind === 'rejected' || kind === 'decision') {
    const explains =
      after?.turn === said.turn && !after.text.endsWith('?') && (tellsOutcome(after.text) || isVague(said.text));
    if (explains && !givesReason(said.text)) parts.push(after);
  }
  if (kind === 'question' && after?.turn === said.turn && after.text.endsWith('?') && isVague(said.text)) {
    return [said, after];
  }
  const aboutQuestion = kind === 'question' && before?.turn === said.turn && before.text.endsWith('?');
  if (aboutQuestion && !said.text.endsWith('?') && /\b(?:that|this|it)(?: one| yet)?\W*$/.test(said.text)) {
    return [before, said];
  }
  if (!isVague(said.text)) return parts;
  if (before?.turn === said.turn) return [before, ...parts];
  const earlier = all.slice(Math.max(at - 12, 0), at);
  const attempt = kind === 'rejected' && earlier.findLast(({ text }) => ATTEMPT.test(text));
  return attempt ? [attempt, ...parts] : parts;
}

/** The user asked, and the assistant did not know or never replied. */
function wentUnanswered(all: readonly Said[], at: number): boolean {
  const { text, turn, place } = all[at] as Said;
  if (turn.role !== 'user' || !text.endsWith('?') || REQUEST.test(text) || isVague(text)) return false;
  if (all[at + 1]?.turn === turn && DEFERS.test(all[at + 1]?.text ?? '')) return true;
  const later = all.slice(at + 1, at + LOOK_AHEAD).filter((said) => said.place > place);
  const reply = later.filter((said) => said.turn.role === 'assistant').slice(0, 2);
  // A conversation that ends on a question was most often just closed. "Why" is worth asking again even so.
  if (reply.length === 0) return /^(?:why|should|do we)\b/i.test(text);
  const first = reply.filter((said) => said.place === reply[0]?.place).map((said) => said.text);
  return first.some((words) => UNSURE.test(words)) && !first.some((words) => LOOKS_INTO.test(words));
}

function answeredLater(all: readonly Said[], at: number, question: string): boolean {
  const { place } = all[at] as Said;
  return all
    .slice(at + 1, at + LOOK_AHEAD)
    .filter((said) => said.place > place && RESOLVES.test(said.text) && !UNSURE.test(said.text))
    .some((said) => overlap(question, said.text) >= (said.place === place + 1 ? 0.25 : 0.5));
}

/** An assistant says back what it was told, and a dead end is often mentioned twice. */
function repeats(remark: Remark, earlier: Remark): boolean {
  const echoes = remark.turn.role === 'assistant' && earlier.turn.role === 'user';
  if (remark.kind !== earlier.kind && !echoes) return false;
  return overlap(remark.text, earlier.text) >= (echoes && remark.kind === earlier.kind ? SAME / 2 : SAME);
}

/** What is worth remembering from a conversation, by rules alone, in the speakers' own words. */
export function extractRemarks(turns: readonly Turn[]): Remark[] {
  const all = saidIn(turns);
  const used = new Set<Said>();
  const remarks: Remark[] = [];
  all.forEach((said, at) => {
    const next = all[at + 1]?.turn === said.turn ? (all[at + 1]?.text ?? '') : '';
    const cued = kindOfSentence(said.text, next, said.turn.role === 'user');
    const kind = cued ?? (wentUnanswered(all, at) ? 'question' : undefined);
    if (!kind || used.has(said)) return;
    const parts = withContext(all, at, kind);
    const text = parts.map((part) => asSentence(part.text)).join(' ');
    if (
      checkSpecificity(text, said.turn.role === 'user' ? 2 : 3) ||
      (kind === 'question' && answeredLater(all, at, text))
    )
      return;
    const evidence = [...new Set(parts.map(({ turn }) => turn.text))].join('\n\n');
    const together = parts.map(({ raw }) => raw).join(' ');
    const quote = evidence.includes(together) ? together : parts.map(({ raw }) => raw).join(' … ');
    const remark = { kind, text, quote, turn: said.turn, evidence };
    for (const part of parts) used.add(part);
    if (!remarks.slice(-100).some((earlier) => repeats(remark, earlier))) remarks.push(remark);
  });
  return remarks;
}
