import { clip } from '../../../shared/format.ts';
import type { Kind } from '../../../shared/memory.ts';
import { alternativeIn, causeClause, rationaleStrength, soundsLikeFix, statesProblem, TRADEOFF } from './cues.ts';
import { declaredKind, type Finding } from './finding.ts';
import { asSentence, headline, parseTitle, type Message, type Sentence } from './message.ts';

const REASON_LENGTH = 420;
const SENTENCE_LENGTH = 360;
const EXTRA_FINDINGS = 4;

/** A sentence that leans on the one before it. */
const LEANS =
  /^(?:this|that|these|those|it|they|so|but|however|therefore|thus|hence|otherwise|instead|which|and|as a result|in particular|namely|in that case|doing so)\b/i;
/** "This commit…" leans on the title, which every memory has. */
const ABOUT_THE_COMMIT = /^this (?:commit|change|patch|pr)\b/i;
const HOUSEKEEPING =
  /\b(?:typos?|lint\w*|format\w*|changelog|whats-new|review|tests?|comments?|docstrings?|mypy|flake8|pre-commit|rebase|merge|ci|coverage)\b/i;

const prose = (sentences: readonly Sentence[]): string =>
  sentences
    .map(({ text, bullet }) => asSentence(clip(bullet ? parseTitle(text).words : text, SENTENCE_LENGTH)))
    .join(' ');

function span(message: string, sentences: readonly Sentence[]): string {
  return message.slice(Math.min(...sentences.map(({ start }) => start)), Math.max(...sentences.map(({ end }) => end)));
}

/** A bullet of a squash summary is a title: naming a bug there is not yet a reason. */
function strength(sentence: Sentence): number {
  if (sentence.text.split(' ').length < 3 && sentence.text.length < 8) return 0;
  if (/^(?:thanks|kudos|see |todo)|\?$/i.test(sentence.text)) return 0;
  if (!sentence.bullet) return rationaleStrength(sentence.text);
  return causeClause(sentence.text) && !HOUSEKEEPING.test(sentence.text) ? 3 : 0;
}

/** The sentence with the one that it leans on. */
function withAntecedent(body: readonly Sentence[], sentence: Sentence): Sentence[] {
  const before = body[body.indexOf(sentence) - 1];
  const leans = LEANS.test(sentence.text) && !ABOUT_THE_COMMIT.test(sentence.text) && !sentence.bullet;
  const underBullet = before?.bullet === true && !sentence.bullet;
  return before && (leans || underBullet) ? [before, sentence] : [sentence];
}

/** The sentences that best say why, in their own order. Authors put the main reason early. */
function chooseReason(body: readonly Sentence[], taken: ReadonlySet<Sentence>): Sentence[] {
  const ranked = body
    .map((sentence, place) => ({ sentence, strength: strength(sentence), place }))
    .filter((entry) => entry.strength >= 2 && !taken.has(entry.sentence))
    .sort((a, b) => Math.min(b.strength, 5) - b.place * 0.5 - (Math.min(a.strength, 5) - a.place * 0.5));
  let chosen: Sentence[] = [];
  for (const { sentence } of ranked.slice(0, 6)) {
    const more = [...new Set([...chosen, ...withAntecedent(body, sentence)])].filter((other) => !taken.has(other));
    if (chosen.length === 0 || prose(more).length <= REASON_LENGTH) chosen = more;
  }
  return chosen.sort((a, b) => a.start - b.start);
}

/** Rules, warnings and paths not taken that the body states besides the main reason. */
function sideFindings(message: string, { title, body }: Message): { finding: Finding; sentences: Sentence[] }[] {
  const found: { finding: Finding; sentences: Sentence[] }[] = [];
  body.forEach((sentence, i) => {
    const kind = declaredKind(sentence.text);
    const words = sentence.text.split(' ').length;
    if (!kind || kind === 'gotcha' || words < 5 || (sentence.bullet && HOUSEKEEPING.test(sentence.text))) return;
    if (found.some(({ sentences }) => sentences.includes(sentence))) return;
    const next = body[i + 1];
    const explains =
      next?.block === sentence.block && (LEANS.test(next.text) || kind === 'rejected') && strength(next) >= 2;
    const sentences = explains && strength(sentence) < 2 ? [sentence, next] : [sentence];
    const context = LEANS.test(sentence.text) ? withAntecedent(body, sentence).slice(0, -1) : [];
    const all = [...context, ...sentences];
    const reason = sentences.length > 1 ? next?.text : causeClause(sentence.text);
    const text = `${prose(all)} (${headline(title.text).replace(/\.$/, '')})`;
    found.push({ sentences, finding: { kind, text, quote: span(message, all), confidence: 0.85, reason } });
  });
  return found.slice(0, EXTRA_FINDINGS);
}

function kindOf(title: string, reason: readonly Sentence[]): Kind {
  const { type, words } = parseTitle(title);
  if (type === 'revert' || /^revert\b/i.test(words)) return 'rejected';
  const declared = declaredKind(words);
  if (declared) return declared;
  if (alternativeIn(words) && !soundsLikeFix(title)) return 'decision';
  const fixes =
    soundsLikeFix(title) ||
    reason.some(({ text }) => /\bfix(?:es|ed)? (?:a|an|the) \w* ?(?:bug|regression)/i.test(text));
  const warns = reason.some(({ text }) => declaredKind(text) === 'gotcha' && statesProblem(text));
  return fixes || warns ? 'gotcha' : 'decision';
}

/** The reason that a title gives by itself: after "because", or after a colon or dash that follows the change. */
function reasonInTitle(title: string): string | undefined {
  const { words } = parseTitle(title);
  const [, head = '', tail = ''] = /^(.{12,}?)(?:[:;,]| [-–—]+) (.{12,})$/.exec(words) ?? [];
  const explains =
    head.includes(' ') && rationaleStrength(tail) >= 2 && !/^(?:and |fix|add|remove|update|improve|make)/i.test(tail);
  return causeClause(words) ?? (explains ? tail : undefined);
}

/** What a message says. The first finding stands for the commit; with no stated reason it is a plain `change`. */
export function readMessage(message: string, parsed: Message): [Finding, ...Finding[]] {
  const { title } = parsed;
  const titleWords = parseTitle(title.text).words.toLowerCase();
  const body = parsed.body.filter(({ text }) => parseTitle(text).words.toLowerCase().replace(/\.$/, '') !== titleWords);
  let sides = sideFindings(message, { title, body });
  let reason = chooseReason(body, new Set(sides.flatMap(({ sentences }) => sentences)));
  const inTitle = reasonInTitle(title.text);
  let declared: Kind | undefined;
  // Where a rule or a failed attempt is all the explanation there is, it is the commit's memory, not a second one.
  const [only] = sides;
  if (reason.length === 0 && !inTitle && only)
    [reason, declared, sides] = [only.sentences, only.finding.kind, sides.slice(1)];
  if (declared === 'rejected' && only) [sides, reason, declared] = [[only, ...sides], [], undefined];

  const others = sides.map(({ finding }) => finding);
  const heading = clip(headline(title.text), SENTENCE_LENGTH);
  const alternative = [title, ...reason].map(({ text }) => alternativeIn(parseTitle(text).words)).find(Boolean);
  if (reason.length === 0 && !inTitle) {
    return [{ kind: 'change', text: heading, quote: span(message, [title]), confidence: 1, alternative }, ...others];
  }
  const tradeoff = body.find(({ text }) => TRADEOFF.test(text));
  const because = reason.filter((sentence) => sentence !== tradeoff || reason.length === 1);
  const said = [...new Set([...because, ...(tradeoff ? [tradeoff] : [])])];
  const explicit = inTitle !== undefined || because.some(({ text }) => causeClause(text));
  const main: Finding = {
    kind: declared ?? kindOf(title.text, because),
    text: `${heading} ${prose(said)}`.trim(),
    quote: span(message, inTitle ? [title, ...said] : said),
    confidence: explicit ? 0.97 : 0.85,
    reason: prose(because) || inTitle,
    alternative,
    tradeoff: tradeoff?.text,
  };
  return [main, ...others];
}
