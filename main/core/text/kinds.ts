import type { Kind } from '../../../shared/memory.ts';
import { alternativeIn } from './choices.ts';
import {
  causeClause,
  CONSTRAINT,
  PATTERN,
  rationaleStrength,
  REJECTED,
  soundsLikeFix,
  statesProblem,
  statesRationale,
  SYMPTOM,
  TRADEOFF,
  WARNING,
} from './cues.ts';
import type { Message } from './message.ts';
import { describesChange, isStatement, recounts } from './sentence-form.ts';
import { leans, splitSentences, type Sentence } from './sentences.ts';
import { parseTitle, revertDepth } from './title.ts';

/** The kind that a sentence's own wording declares, if any. */
export function declaredKind(sentence: string): Kind | undefined {
  if (REJECTED.test(sentence)) return 'rejected';
  if (CONSTRAINT.test(sentence)) return 'constraint';
  if (PATTERN.test(sentence)) return 'pattern';
  return WARNING.test(sentence) ? 'gotcha' : undefined;
}

/** 2 or more: its wording gives a reason. 1: it tells what happened, or judges. 0.5: it states a fact. 0: none of these. */
function strength({ text, bullet }: Pick<Sentence, 'text' | 'bullet'>): number {
  if (text.length < 8 || /^(?:thanks|kudos|see |todo)|\?$/i.test(text)) return 0;
  // In a list of changes, naming a bug is not yet a reason.
  if (bullet && (describesChange(text) || parseTitle(text).type)) return causeClause(text) ? 3 : 0;
  const worded = rationaleStrength(text);
  if (worded >= 2) return worded;
  if (!isStatement(text)) return 0;
  return statesRationale(text) || recounts(text) ? 1 : 0.5;
}

/** After "because" or "to avoid", in a second clause, or as the failure that it ends, where it says when that happens. */
function reasonInTitle(title: string): string | undefined {
  const { words } = parseTitle(title);
  const [, head = '', tail = ''] = /^(.{10,}?)(?:[:;,.]| [-–—]+| as| that| which) (.{10,})$/.exec(words) ?? [];
  const explains = head.includes(' ') && !describesChange(tail) && strength({ text: tail, bullet: false }) >= 1;
  const symptom = soundsLikeFix(title) || /^avoid/i.test(words) ? SYMPTOM.exec(words)?.[0] : undefined;
  return causeClause(words) ?? (explains ? tail : undefined) ?? symptom;
}

/** What the rules can tell of a message. They label it, and leave its words alone. */
export interface Labels {
  readonly kind: Kind;
  readonly confidence: number;
  /** The whole body where any of it explains, else the part of the title that does. */
  readonly reason?: string;
  readonly alternative?: string;
  readonly tradeoff?: string;
}

/** A long message must not cost more than a short one. */
const SENTENCES_READ = 60;
/** Nobody writes this much prose without explaining something, whatever words they use. */
const EXPLAINS_BY_LENGTH = 200;
/** In a longer text, a "must" or an "always" is an aside. */
const ONE_POINT = 900;
const ADDS =
  /\b(?:add(?:s|ed|ing)?|feat|introduc\w+|implement\w*|support|new|creat\w+|document\w*|docs?|clarif\w+|tests?)\b/i;

const LIFTS = /^(?:remov|drop|delet|lift|relax|loosen)\w* [^,;:]*$/i;

function kindOf({ title, body }: Message, sentences: readonly string[], rule: Kind | undefined): Kind {
  const { type, words } = parseTitle(title);
  if (revertDepth(title) % 2 === 1) return 'rejected';
  // A refactoring lays down no rule, and nor does the title that lifts one.
  const mayRule = body.length <= ONE_POINT && !soundsLikeFix(title) && type !== 'refactor';
  const declared = (LIFTS.test(words) ? undefined : declaredKind(words)) ?? (mayRule ? rule : undefined);
  if (declared) return declared;
  if (soundsLikeFix(title)) return 'gotcha';
  if (alternativeIn(words)) return 'decision';
  const mends = /\b(?:fix(?:es|ed)?|there (?:was|is)) (?:a|an|the) \w* ?(?:bug|regression)/i;
  const warns = (text: string): boolean => mends.test(text) || (declaredKind(text) === 'gotcha' && statesProblem(text));
  return sentences.slice(0, 5).some(warns) ? 'gotcha' : 'decision';
}

export function labelMessage(message: Message): Labels {
  const { title, body } = message;
  const sentences = splitSentences(body).slice(0, SENTENCES_READ);
  const texts = sentences.map(({ text }) => text);
  const rule = texts.map(declaredKind).find((kind) => kind === 'constraint' || kind === 'pattern');
  const strongest = Math.max(
    0,
    ...sentences.map((sentence) => (leans(sentence.text) && strength(sentence) < 1 ? 0 : strength(sentence))),
  );
  const prose = sentences.reduce(
    (sum, { text, bullet }) => sum + (bullet && (describesChange(text) || parseTitle(text).type) ? 0 : text.length),
    0,
  );
  // Under a title that adds something, a plain fact describes the addition. Under any other it is the cause.
  const explains = strongest >= (ADDS.test(title) ? 1 : 0.5) || prose >= EXPLAINS_BY_LENGTH || texts.some(declaredKind);
  const inTitle = reasonInTitle(title);
  const alternative = alternativeIn(parseTitle(title).words);
  if (!explains && !inTitle) return { kind: 'change', confidence: 1, alternative };
  const explicit = [title, ...texts].some((text) => causeClause(text));
  return {
    kind: kindOf(message, texts, rule),
    confidence: explicit ? 0.97 : strongest >= 2 || rule ? 0.85 : 0.72,
    reason: explains ? body : inTitle,
    alternative,
    tradeoff: texts.find((text) => TRADEOFF.test(text)),
  };
}
