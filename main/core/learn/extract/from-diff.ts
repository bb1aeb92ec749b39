import type { Kind } from '../../../../shared/memory.ts';
import { alternativeIn } from '../../text/choices.ts';
import { causeClause, rationaleStrength, statesProblem } from '../../text/cues.ts';
import { isCode } from '../../text/file-roles.ts';
import { declaredKind, type Labels } from '../../text/kinds.ts';
import { asSentence, leans, splitSentences } from '../../text/sentences.ts';
import type { Passage } from './comments.ts';

/** A comment or a line of a changelog that explains something. */
interface Finding extends Labels {
  readonly text: string;
  readonly quote: string;
  readonly path: string;
}

const PER_COMMIT = 3;
/** Such a comment is about the line below it, and says nothing to someone who cannot see that line. */
const NEEDS_THE_CODE =
  /^(?:ok|okay|yes|no,|well|you|here|at this point|same|as above|tests? that|check that|see|finally|then|next|also|again|similarly|we (?:need to |have to |don't need to )?do this)\b/i;
/** After an "if", "otherwise" is the other branch of the code, not a reason. */
const OTHER_BRANCH = /(\bif\b.{1,300}?)\botherwise\b/gi;
const UNFINISHED = /^(?:todo|fixme|xxx)\b|\?(?:\s|$)/i;

/** A diff shows only changed lines, so a passage may begin or end in mid-sentence. */
function isWhole({ text, quote }: Passage): boolean {
  const startsWell =
    /^[\p{Lu}\p{Lo}`]/u.test(text) ||
    (!quote.includes('\n') &&
      !/^(?:and|or|but|to|of|that|which|because|since|so|as|is|are|in|for|with|otherwise)\b/.test(text));
  return (
    startsWell &&
    !/(?:[,:(]|\b(?:the|a|an|to|of|and|or|is|are|in|that|for|with|because|we|be|if|it|not|so))$/.test(text)
  );
}

function kindOf(text: string, role: Passage['role']): Kind | undefined {
  const declared = splitSentences(text)
    .map((sentence) => declaredKind(sentence.text))
    .find(Boolean);
  const explained = causeClause(text) !== undefined;
  if (
    declared &&
    role === 'code' &&
    (explained || rationaleStrength(text) >= 2 || /\b(?:never|must not|do not)\b/i.test(text))
  ) {
    return declared;
  }
  if (!explained) return undefined;
  return statesProblem(text) ? 'gotcha' : 'decision';
}

function toFinding(passage: Passage): Finding[] {
  const { path, role, symbol, quote, reference } = passage;
  const text = passage.text.replace(/^(?:note|n\.?b\.?|important|warning|hack|safety)\b[:.]? (?!that)/i, '');
  if (reference || !(isCode(path) || role === 'changelog')) return [];
  const long = text.split(' ').length >= 8 || (/[^\0-\u2e7f]/.test(text) && text.length >= 15);
  if (!long || UNFINISHED.test(text) || NEEDS_THE_CODE.test(text) || leans(text) || !isWhole(passage)) return [];

  const kind = kindOf(text.replace(OTHER_BRANCH, '$1else'), role);
  if (!kind) return [];
  const place = role === 'changelog' ? '' : ` (${symbol ? `${symbol} in ` : ''}${path})`;
  const details = { reason: causeClause(text), alternative: alternativeIn(text) };
  return [{ kind, text: asSentence(text) + place, quote, path, confidence: 0.75, ...details }];
}

/** The comments and changelog lines of a diff that explain something, the most explanatory first. */
export function readPassages(passages: readonly Passage[]): Finding[] {
  const distinct = [...new Map(passages.toReversed().map((passage) => [passage.text, passage])).values()].reverse();
  return distinct
    .flatMap(toFinding)
    .map((finding) => ({ finding, strength: rationaleStrength(finding.text) }))
    .sort((a, b) => b.strength - a.strength)
    .slice(0, PER_COMMIT)
    .map(({ finding }) => finding);
}
