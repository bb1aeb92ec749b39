import { clip } from '../../../../shared/format.ts';
import type { Kind } from '../../../../shared/memory.ts';
import { alternativeIn, causeClause, soundsLikeFix, statesProblem, TRADEOFF } from '../../text/cues.ts';
import { asSentence, headline, parseTitle, type Message, type Sentence } from '../../text/message.ts';
import { declaredKind, type Finding } from './finding.ts';
import { chooseReason, leans, reasonInTitle, strength, withAntecedent } from './reason.ts';

const SENTENCE_LENGTH = 360;
const EXTRA_FINDINGS = 4;

/** The parts of a squashed branch that only tidy up after the others. */
const HOUSEKEEPING =
  /^(?:tests?|docs?|chore|ci|style)\b|\b(?:typos?|lint\w*|format\w*|changelog|whats-new|review|tests?|comments?|docstrings?|mypy|flake8|pre-commit|rebase|merge|ci|coverage)\b/i;

const prose = (sentences: readonly Sentence[]): string =>
  sentences
    .map(({ text, bullet }) => asSentence(clip(bullet ? parseTitle(text).words : text, SENTENCE_LENGTH)))
    .join(' ');

function span(message: string, sentences: readonly Sentence[]): string {
  return message.slice(Math.min(...sentences.map(({ start }) => start)), Math.max(...sentences.map(({ end }) => end)));
}

const within = (text: string, title: Sentence): string => `${text} (${headline(title.text).replace(/\.$/, '')})`;

interface Side {
  readonly finding: Finding;
  readonly sentences: readonly Sentence[];
}

/** Rules and paths not taken that the body states besides the main reason. */
function sideFindings(message: string, { title, body }: Message): Side[] {
  const found: Side[] = [];
  body.forEach((sentence, i) => {
    const kind = declaredKind(sentence.text);
    if (!kind || kind === 'gotcha' || sentence.text.split(' ').length < 5 || found.length === EXTRA_FINDINGS) return;
    if (found.some(({ sentences }) => sentences.includes(sentence))) return;
    const next = body[i + 1];
    const explains = next?.block === sentence.block && (leans(next) || kind === 'rejected') && strength(next) > 0;
    const sentences = explains && strength(sentence) < 2 ? [sentence, next] : [sentence];
    const all = [...withAntecedent(body, sentence).slice(0, -1), ...sentences];
    const reason = sentences.length > 1 ? next?.text : causeClause(sentence.text);
    const finding = { kind, text: within(prose(all), title), quote: span(message, all), confidence: 0.85, reason };
    found.push({ sentences, finding });
  });
  return found;
}

function kindOf(title: string, reason: readonly Sentence[]): Kind {
  const { type, words } = parseTitle(title);
  if (type === 'revert' || /^revert\b/i.test(words)) return 'rejected';
  const declared = declaredKind(words);
  if (declared) return declared;
  if (alternativeIn(words) && !soundsLikeFix(title)) return 'decision';
  const fixes = reason.some(({ text }) =>
    /\b(?:fix(?:es|ed)?|there (?:was|is)) (?:a|an|the) \w* ?(?:bug|regression)/i.test(text),
  );
  const warns = reason.some(({ text }) => declaredKind(text) === 'gotcha' && statesProblem(text));
  return soundsLikeFix(title) || fixes || warns ? 'gotcha' : 'decision';
}

/** One title with its body: a whole message, or one commit of a squashed branch. */
function readPart(message: string, { title, body }: Message): [Finding, ...Finding[]] {
  let sides = sideFindings(message, { title, body });
  let reason = chooseReason({ title, body }, new Set(sides.flatMap(({ sentences }) => sentences)));
  const inTitle = reasonInTitle(title.text);
  let declared: Kind | undefined;
  // Where a rule is all the explanation there is, it is the commit's memory, not a second one.
  const [rule, ...further] = sides;
  if (reason.length === 0 && !inTitle && rule && rule.finding.kind !== 'rejected') {
    [reason, declared, sides] = [[...rule.sentences], rule.finding.kind, further];
  }

  const others = sides.map(({ finding }) => finding);
  const heading = clip(headline(title.text), SENTENCE_LENGTH);
  const alternative = [title, ...reason].map(({ text }) => alternativeIn(parseTitle(text).words)).find(Boolean);
  if (reason.length === 0 && !inTitle) {
    return [{ kind: 'change', text: heading, quote: span(message, [title]), confidence: 1, alternative }, ...others];
  }
  const tradeoff = body.find(({ text }) => TRADEOFF.test(text));
  const because = reason.filter((sentence) => sentence !== tradeoff || reason.length === 1);
  const said = [...new Set([...because, ...(tradeoff ? [tradeoff] : [])])];
  const explicit = [title, ...because].some(({ text }) => causeClause(text));
  const main: Finding = {
    kind: declared ?? kindOf(title.text, because),
    text: `${heading} ${prose(said)}`.trim(),
    quote: span(message, inTitle ? [title, ...said] : said),
    confidence: explicit ? 0.97 : because.some((sentence) => strength(sentence) >= 2) ? 0.85 : 0.72,
    reason: prose(because) || inTitle,
    alternative,
    tradeoff: tradeoff?.text,
  };
  return [main, ...others];
}

/**
 * A squash summary lists the branch's commits as `* title`, each followed by its own body. What comes before the list,
 * and the commit that has the title of the whole, belong to the whole.
 */
function splitSquash(message: string, { title, body }: Message): [Message, ...Message[]] {
  const words = ({ text }: Sentence): string => parseTitle(text).words.toLowerCase().replace(/\.$/, '');
  const squashed = /\(#\d+\)$/.test(title.text) || title.bullet || /^\* .+\n\n[^]*^\* /m.test(message);
  const whole = { title, body: [] as Sentence[] };
  const parts: (typeof whole)[] = [];
  let current = whole;
  for (const sentence of body) {
    const heads =
      squashed &&
      sentence.bullet &&
      /\n\r?\n(?:\* | {4})$/.test(message.slice(Math.max(sentence.start - 7, 0), sentence.start));
    if (words(sentence) === words(title)) current = whole;
    else if (heads) parts.push((current = { title: sentence, body: [] }));
    else current.body.push(sentence);
  }
  return [whole, ...parts];
}

/** What a message says. The first finding stands for the commit; with no stated reason it is a plain `change`. */
export function readMessage(message: string, parsed: Message): [Finding, ...Finding[]] {
  const [whole, ...parts] = splitSquash(message, parsed);
  const [main, ...others] = readPart(message, whole);
  const explained = parts
    .filter(({ title }) => !HOUSEKEEPING.test(title.text))
    .slice(0, 40)
    .map((part) => ({ part, finding: readPart(message, part)[0] }))
    .filter(
      ({ part, finding }) =>
        finding.kind !== 'change' &&
        finding.kind !== 'rejected' &&
        finding.confidence > (part.body.length > 0 ? 0.8 : 0.9),
    );
  const [first] = explained;
  // When the branch's first commit explains itself and the whole does not, that is the explanation of the whole.
  const promoted = main.kind === 'change' && first?.part === parts[0] ? explained.shift()?.finding : undefined;
  const rest = explained
    .slice(0, EXTRA_FINDINGS)
    .map(({ finding }) => ({ ...finding, text: within(finding.text, parsed.title) }));
  const text = promoted && `${main.text} ${parts[0]?.body.length ? promoted.reason : promoted.text}`;
  return [text ? { ...promoted, text } : main, ...others, ...rest];
}
