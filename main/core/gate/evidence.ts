import { clip } from '../../../shared/format.ts';
import { causeClause } from '../extract/cues.ts';
import { technologiesInText, technologiesOfPath } from '../extract/technologies.ts';
import type { MemoryRecord } from '../memories/state.ts';
import type { Objection } from './candidate.ts';
import { clausesOf, negates, swapsChoice } from './opposites.ts';
import { carriesMeaning, namesOf, numbersOf, shareIn, stem, stemsOf } from './words.ts';

const MIN_QUOTE = 8;
/** A fair paraphrase keeps at least this share of its words from the source, and its reason the second. */
const MIN_SUPPORT = { claim: 0.45, reason: 0.3 };
/** A name in lower case shows only by its place: it is the one word that is used, or that replaces another. */
const CHOSEN =
  /\b(?:uses?|using|with|chose|adopt\w*|(?:switch|migrat)\w+ to) ([a-z]{3,})(?= (?:because|since|instead|rather|for)\b)|^([a-z]{3,}) replace[sd]\b/g;

/** Models re-wrap a quote, straighten its marks, and leave out the signs that start the lines of a diff or comment. */
function flatten(text: string): string {
  return text
    .replace(/^[+-]?[ \t]*(?:\/\/+|#+|\*|--|>)?/gm, '')
    .replace(/[`"'‘’“”*]/g, '')
    .replace(/\s+/g, ' ')
    .toLowerCase()
    .trim();
}

export function holdsQuote(evidence: string, quote: string): boolean {
  const source = flatten(evidence);
  const pieces = quote.split(/ (?:\.{3}|…) /).map((piece) => flatten(piece).replace(/[.,;:…]+$/, ''));
  return pieces.every(
    (piece) => piece.length >= (/[^\0-\u2e7f]/.test(piece) ? 4 : MIN_QUOTE) && source.includes(piece),
  );
}

function inventedName(claim: string, evidence: string, stems: readonly string[]): string | undefined {
  const source = evidence.toLowerCase();
  const paths = source.match(/[\w./-]{1,200}\.\w+/g) ?? [];
  const technologies = new Set([...technologiesInText(evidence), ...paths.flatMap(technologiesOfPath)]);
  const chosen = [...claim.matchAll(CHOSEN)].map((match) => match[1] ?? match[2] ?? '').filter(carriesMeaning);
  const isKnown = (name: string): boolean => {
    const word = name.toLowerCase();
    const [technology] = technologiesInText(word);
    if (technology && technologies.has(technology) && /^[a-z]+$/.test(word)) return true;
    return source.includes(word.replace(/(?<=..)s$/, '')) || stems.includes(stem(word));
  };
  const technology = technologiesInText(claim).find((tag) => !technologies.has(tag) && !source.includes(tag));
  return [...namesOf(claim), ...chosen].find((name) => !isKnown(name)) ?? technology;
}

/** The claim turns a sentence of its source round, and no other sentence bears it out. */
function contradicts(text: string, evidence: string): boolean {
  // In a diff the old way and the new stand side by side.
  const prose = evidence.replace(/^-.*$/gm, '');
  const said = clausesOf(prose.replace(/(?<=\p{Ll},?)\n(?=\p{Ll})/gu, ' '));
  return clausesOf(text).some((claim) => {
    const opposed = said.filter((clause) => negates(claim, clause) || swapsChoice(claim, clause));
    return opposed.length > 0 && !holdsQuote(prose, claim);
  });
}

/** The quote is really in the source, and so are the claim's names, its numbers and most of its words. */
export function checkEvidence(record: MemoryRecord, evidence: string): Objection | undefined {
  const { text, source, reason, alternative, tradeoff } = record;
  const object = (why: string): Objection => ({ rule: 'evidence', reason: why });
  if (!holdsQuote(evidence, source.quote)) return object('its quote is not in the source.');

  const claim = [text, reason, alternative, tradeoff].filter(Boolean).join('\n');
  const known = numbersOf(evidence);
  const isKnown = (number: string): boolean => known.some((other) => `${other}.`.startsWith(`${number}.`));
  const number = numbersOf(claim).find((value) => !isKnown(value));
  if (number) return object(`the number ${clip(number, 40)} is not in the source.`);
  const stems = stemsOf(evidence);
  const name = inventedName(claim, evidence, stems);
  if (name) return object(`the name "${clip(name, 40)}" is not in the source.`);

  if (shareIn(stemsOf(text), stems) < MIN_SUPPORT.claim) return object('most of what it says is not in the source.');
  const why = stemsOf(causeClause(text) ?? '');
  if (why.length >= 3 && shareIn(why, stems) < MIN_SUPPORT.reason) return object('its reason is not in the source.');
  return contradicts(text, evidence) ? { rule: 'contradiction', reason: 'its source says the opposite.' } : undefined;
}
