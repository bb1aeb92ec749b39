import { causeClause, rationaleStrength, soundsLikeFix, statesRationale, SYMPTOM } from '../../text/cues.ts';
import { parseTitle, type Message, type Sentence } from '../../text/message.ts';
import { describesChange, isStatement, recounts } from '../../text/sentence-form.ts';

const REASON_LENGTH = 420;
/** Authors put the main reason early, and a long message must not cost more than a short one. */
const SENTENCES_READ = 60;

const ADDS =
  /\b(?:add(?:s|ed|ing)?|feat|introduc\w+|implement\w*|support|new|creat\w+|document\w*|docs?|clarif\w+|tests?)\b/i;

const LEANS =
  /^(?:this|that|these|those|it|they|so|but|however|therefore|thus|hence|otherwise|instead|which|and|as a result|in particular|namely|specifically|in (?:that|this) case|doing so|if (?:that|this|it|so)|now)\b/i;
/** "This commit…" leans on the title, which every memory has. */
const ABOUT_THE_COMMIT = /^this (?:commit|change|patch|pr)\b/i;

/** Whether a sentence makes no sense without the one before it. */
export function leans({ text, bullet }: Pick<Sentence, 'text' | 'bullet'>): boolean {
  return !bullet && LEANS.test(text) && !ABOUT_THE_COMMIT.test(text);
}

export function withAntecedent(body: readonly Sentence[], sentence: Sentence): Sentence[] {
  const before = body[body.indexOf(sentence) - 1];
  return before && leans(sentence) ? [before, sentence] : [sentence];
}

/** 2 or more: its wording gives a reason. 1: it tells what happened, or judges. 0.5: it states a fact. 0: none of these. */
export function strength({ text, bullet }: Pick<Sentence, 'text' | 'bullet'>): number {
  if (text.length < 8 || /^(?:thanks|kudos|see |todo)|\?$/i.test(text)) return 0;
  // In a list of changes, naming a bug is not yet a reason.
  if (bullet && describesChange(text)) return causeClause(text) ? 3 : 0;
  const worded = rationaleStrength(text);
  if (worded >= 2) return worded;
  if (!isStatement(text)) return 0;
  return statesRationale(text) || recounts(text) ? 1 : 0.5;
}

/** The sentences that best say why, in their own order. */
export function chooseReason({ title, body }: Message, taken: ReadonlySet<Sentence>): Sentence[] {
  // Under a title that adds something, a plain fact describes the addition. Under any other it is the cause.
  const floor = ADDS.test(title.text) ? 1 : 0.5;
  const ranked = body
    .slice(0, SENTENCES_READ)
    .map((sentence, place) => ({ sentence, place, strength: taken.has(sentence) ? 0 : strength(sentence) }))
    .filter((entry) => entry.strength >= (leans(entry.sentence) ? 1 : floor))
    .map(({ sentence, place, strength }) => ({
      sentence,
      rank: Math.min(strength, 4) - Math.min(place, 8) * 0.5 - (sentence.text.endsWith(':') ? 2 : 0),
    }))
    .sort((a, b) => b.rank - a.rank);
  let chosen: Sentence[] = [];
  for (const { sentence } of ranked.slice(0, 5)) {
    const more = [...new Set([...chosen, ...withAntecedent(body, sentence)])].filter((other) => !taken.has(other));
    const length = more.reduce((sum, { text }) => sum + text.length, 0);
    // Beyond the best, a sentence is added only next to those chosen or at the start, so that the text reads as one.
    const near = (other: Sentence): boolean => Math.abs(other.block - sentence.block) <= 1;
    if (chosen.length === 0 || (length <= REASON_LENGTH && (chosen.some(near) || sentence === body[0]))) chosen = more;
  }
  return chosen.sort((a, b) => a.start - b.start);
}

/**
 * The reason that a title gives by itself: after "because" or "to avoid", in a second clause,
 * or as the failure that it ends, where it says when that happens.
 */
export function reasonInTitle(title: string): string | undefined {
  const { words } = parseTitle(title);
  const [, head = '', tail = ''] = /^(.{10,}?)(?:[:;,.]| [-–—]+| as| that| which) (.{10,})$/.exec(words) ?? [];
  const explains = head.includes(' ') && !describesChange(tail) && strength({ text: tail, bullet: false }) >= 1;
  return (
    causeClause(words) ??
    (explains ? tail : undefined) ??
    (soundsLikeFix(title) || /^avoid/i.test(words) ? SYMPTOM.exec(words)?.[0] : undefined)
  );
}
