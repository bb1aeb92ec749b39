import { clip } from '../../../shared/format.ts';
import { rationaleStrength } from './cues.ts';
import { asSentence, leans, sentencesOf, splitBlocks, splitSentences, unwrap } from './sentences.ts';
import { keywordsOf, termsOf } from './words.ts';

/** A text in a short form. */
export interface Excerpt {
  readonly text: string;
  /** Some of it was left out. */
  readonly cut: boolean;
}

export const GAP = '[…]';

/** Paragraphs, each with the list or the code that it leads to, since either means little without the other. */
function partsOf(text: string): string[] {
  const parts: string[] = [];
  for (const paragraph of text.split(/\n{2,}/)) {
    const last = parts.at(-1);
    const [type, lastType] = [paragraph, last ?? ''].map(
      (one) => splitBlocks(one).at(one === paragraph ? 0 : -1)?.type,
    );
    // The commits of a squash are listed with an asterisk, and each stands alone.
    const continues =
      last?.endsWith(':') || type === 'code' || (type === 'item' && !paragraph.startsWith('* ') && lastType);
    if (last !== undefined && continues) parts[parts.length - 1] = `${last}\n\n${paragraph}`;
    else parts.push(paragraph);
  }
  return parts;
}

/** As many whole sentences as fit, from the start, but none last that announces what is cut. */
function opening(text: string, length: number): string {
  const last = splitSentences(text).findLast(({ end, text: words }) => end <= length && !words.endsWith(':'));
  return last ? text.slice(0, last.end) : clip(text, length);
}

/**
 * Cuts a text to a length at the ends of paragraphs. Those stay that share most with the question and say most about
 * why, in the author's order, and each gap is marked.
 */
export function excerpt(text: string, length: number, question = ''): Excerpt {
  if (text.length <= length) return { text, cut: false };
  const parts = partsOf(text);
  const terms = parts.map(termsOf);
  const asked = [...keywordsOf(question).keys()];
  // A word that every paragraph has does not tell them apart.
  const weight = (term: string): number => 1 / Math.sqrt(terms.filter((own) => own.has(term)).length);
  const scores = parts.map((part, i) => {
    const match = asked.reduce((sum, term) => sum + (terms[i]?.has(term) ? weight(term) : 0), 0);
    const reasons = sentencesOf(part).filter((sentence) => rationaleStrength(sentence) >= 2).length;
    return (
      2 * match + Math.min(reasons, 3) * (asked.length > 0 ? 0.5 : 0.2) - 0.3 * Math.sqrt(i) - (leans(part) ? 0.3 : 0)
    );
  });
  const order = [...parts.keys()].sort((a, b) => (scores[b] ?? 0) - (scores[a] ?? 0));
  const [best = 0] = order;
  const kept = new Map([[best, parts[best] ?? '']]);
  const margin = GAP.length + 2;
  let room = length - (parts[best]?.length ?? 0) - 2 * margin;
  if (room < 0) kept.set(best, `${opening(parts[best] ?? '', length - 2 * margin)} ${GAP}`);
  for (const i of order.slice(1)) {
    const cost = (parts[i]?.length ?? 0) + 2 + margin;
    if (cost > room) continue;
    kept.set(i, parts[i] ?? '');
    room -= cost;
  }
  const shown = parts
    .map((_, i) => kept.get(i) ?? GAP)
    .filter((part, i, all) => part !== GAP || !all[i - 1]?.endsWith(GAP));
  return { text: shown.join('\n\n'), cut: true };
}

const SHORT_LISTING = 140;

/** A text as prose alone. A listing of one line joins its sentence, and a long one goes with the sentence that announces it. */
export function withoutListings(text: string): string {
  const kept: string[] = [];
  let at = 0;
  for (const { lineStart, end } of splitBlocks(text).filter(({ type }) => type === 'code')) {
    const before = text.slice(at, lineStart).trimEnd();
    const code = text
      .slice(lineStart, end)
      .replace(/^\s*(?:```.*|> )/gm, '')
      .trim();
    const isShort = code.length <= SHORT_LISTING && !/[`\n]/.test(code) && !/^\n\S/.test(text.slice(end, end + 2));
    const sentences = splitSentences(before);
    const announces = before.endsWith(':') ? sentences.at(-1) : undefined;
    if (announces && isShort) kept.push(`${before} \`${code}\``);
    else kept.push(before.slice(0, announces?.start), GAP);
    at = end;
  }
  return [...kept, text.slice(at)]
    .map((part) => part.replace(/^\s*\n|\s+$/g, ''))
    .filter(Boolean)
    .filter((part, i, all) => part !== GAP || all[i - 1] !== GAP)
    .join('\n\n');
}

/** The start of a text on one line, for a row of a list. */
export function lead(text: string, length: number): string {
  const prose = withoutListings(text);
  const start = prose.length <= length ? prose : opening(prose, length);
  const line = splitBlocks(start).map(({ type, lineStart, end }) => {
    const words = unwrap(start.slice(lineStart, end));
    return type === 'item' ? asSentence(words.replace(/^[-*+•] /, '')) : words;
  });
  return [...line, ...(start === prose ? [] : [GAP])]
    .filter((words, i, all) => words !== GAP || all[i - 1] !== GAP)
    .join(' ');
}
