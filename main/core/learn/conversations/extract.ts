import type { Kind } from '../../../../shared/memory.ts';
import { checkSpecificity, leansOnContext, specificWords } from '../../records/gate/specificity.ts';
import { amends } from '../../text/dialogue.ts';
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
import { withoutPasted } from './prose.ts';
import type { Turn } from './transcript.ts';

export interface Remark {
  readonly kind: Kind;
  readonly text: string;
  readonly quote: string;
  readonly turn: Turn;
  /** The turns that the quote is from. */
  readonly evidence: string;
  /** The user changed it later in the conversation. */
  readonly amended: boolean;
}

interface Said {
  readonly text: string;
  readonly raw: string;
  readonly turn: Turn;
  /** The number of its turn. */
  readonly place: number;
}

const SENTENCE_LENGTH = 400;

const FILLER =
  /^(?:(?:ok(?:ay)?|so|also|and|but|btw|oh|well|hmm+|ugh|yeah|yes|right|alright|anyway|actually|honestly|great|cool|noted|got it|nah|nope|fine|nice|sweet|hm|one more thing)\b[,:.!\s—–-]*)+/i;
const SAME = 0.6;
const BINDING: readonly Kind[] = ['decision', 'constraint', 'preference', 'rejected'];
/** How many sentences on an answer may come. It also keeps a very long conversation linear. */
const LOOK_AHEAD = 400;

function saidIn(turns: readonly Turn[]): Said[] {
  return turns.flatMap((turn, place) =>
    splitSentences(withoutPasted(turn.text))
      .filter(({ text }) => text.length <= SENTENCE_LENGTH)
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

/** A dead end is often mentioned twice. */
const repeats = (remark: Remark, earlier: Remark): boolean =>
  remark.kind === earlier.kind && overlap(remark.text, earlier.text) >= SAME;

/** The user's next turn, or a later one in some of the same words, changes what was said. */
function isAmended(turns: readonly Turn[], { place }: Said, text: string): boolean {
  const later = turns.slice(place + 1, place + LOOK_AHEAD).filter(({ role }) => role === 'user');
  return later.some((turn, i) => amends(turn.text) && overlap(text, turn.text) >= (i === 0 ? SAME / 4 : SAME / 2));
}

/** What is worth remembering from a conversation, by rules alone, in the user's own words. */
export function extractRemarks(turns: readonly Turn[]): Remark[] {
  const all = saidIn(turns);
  const used = new Set<Said>();
  const remarks: Remark[] = [];
  all.forEach((said, at) => {
    // An assistant gives up, defers and wonders at every step, and none of it is settled until the user says so.
    if (said.turn.role !== 'user') return;
    const next = all[at + 1]?.turn === said.turn ? (all[at + 1]?.text ?? '') : '';
    const cued = kindOfSentence(said.text, next);
    const kind = cued ?? (wentUnanswered(all, at) ? 'question' : undefined);
    if (!kind || used.has(said)) return;
    const parts = withContext(all, at, kind);
    const text = parts.map((part) => asSentence(part.text)).join(' ');
    if (checkSpecificity(text, 2) || (kind === 'question' && answeredLater(all, at, text))) return;
    const evidence = [...new Set(parts.map(({ turn }) => turn.text))].join('\n\n');
    const together = parts.map(({ raw }) => raw).join(' ');
    const quote = evidence.includes(together) ? together : parts.map(({ raw }) => raw).join(' … ');
    const remark = {
      kind,
      text,
      quote,
      turn: said.turn,
      evidence,
      amended: BINDING.includes(kind) && isAmended(turns, said, text),
    };
    for (const part of parts) used.add(part);
    if (!remarks.slice(-100).some((earlier) => !earlier.amended && repeats(remark, earlier))) remarks.push(remark);
  });
  return remarks;
}
