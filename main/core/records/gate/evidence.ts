import { clip } from '../../../../shared/format.ts';
import { causeClause } from '../../text/cues.ts';
import { changesUnit, hasAmount, measuresOf } from '../../text/measures.ts';
import { namesOf, numbersOf } from '../../text/names.ts';
import { clausesOf, dropsDenial, negates, swapsChoice } from '../../text/opposites.ts';
import { technologiesInText, technologiesOfPath } from '../../text/technologies.ts';
import { carriesMeaning, shareIn, stem, stemsOf } from '../../text/words.ts';
import type { MemoryRecord } from '../memories/state.ts';
import type { Objection } from './candidate.ts';
import { specificWords } from './specificity.ts';

const MIN_QUOTE = 8;
/** A fair paraphrase keeps at least this share of its words from the source, and its reason the second. */
const MIN_SUPPORT = { claim: 0.45, reason: 0.3 };
/** A name in lower case shows only by its place: it is the one word that is used, or that replaces another. */
const CHOSEN =
  /\b(?:uses?|using|with|chose|adopt\w*|(?:switch|migrat)\w+ to) ([a-z]{3,})(?= (?:because|since|instead|rather|for)\b)|^([a-z]{3,}) replace[sd]\b/g;

/** A name that opens a sentence shows only by its place too: one word, with no ending of a common noun, and a verb. */
const SUBJECT =
  /(?:^|[.!?] )([A-Z][a-z]{2,20})(?<!ing|ion|ment|ity|ness|[ae]nce|age|[^u]s) (?=(?:is|was|has|does|returns|requires|uses|limits|allows|rejects|supports|needs|wants|decided|chose|said|asked)\b)/g;
/** Written like names, these are the common nouns of the trade. */
const TRADE_WORDS = new Set('api http url ui db cpu ram ci cli sdk id io i/o os pr oom json sql e.g i.e vs'.split(' '));
/** Where a claim goes on to a purpose, a reason or a further claim. */
const FURTHER = /;|,? \b(?:because|since|due to|so that)\b|, (?:and|which|so)\b|\bto (?=[a-z])/;

/** Models re-wrap a quote, straighten its marks, and leave out the signs that start the lines of a diff or comment. */
function flatten(text: string): string {
  return text
    .replaceAll('\\n', '\n')
    .replace(/^[+-]?[ \t]*(?:\/\/+|#+|\*|--|>)?/gm, '')
    .replace(/[`"'‘’“”*]/g, '')
    .replace(/\s+/g, ' ')
    .toLowerCase()
    .trim();
}

export function holdsQuote(evidence: string, quote: string): boolean {
  const source = flatten(evidence);
  if (/\.{3}|…/.test(quote) && flatten(quote).length >= MIN_QUOTE && source.includes(flatten(quote))) return true;
  const pieces = quote
    .split(/ (?:\.{3}|…) |(?<=\w)(?:\.{3}|…) ?(?=\w)/)
    .map((piece) => flatten(piece).replace(/[.,;:…]+$/, ''));
  return pieces.every(
    (piece) => piece.length >= (/[^\0-\u2e7f]/.test(piece) ? 4 : MIN_QUOTE) && source.includes(piece),
  );
}

function inventedNumber(claim: string, evidence: string): string | undefined {
  const [measures, stated] = [measuresOf(claim), measuresOf(evidence)];
  const converted = measures.filter((measure) => hasAmount(measure, stated)).map(({ number }) => number);
  const known = [...numbersOf(evidence), ...converted];
  const isKnown = (number: string): boolean => known.some((other) => `${other}.`.startsWith(`${number}.`));
  return numbersOf(claim).find((value) => !isKnown(value)) ?? measures.find((one) => changesUnit(one, stated))?.written;
}

function inventedName(claim: string, evidence: string, stems: readonly string[]): string | undefined {
  const source = evidence.toLowerCase();
  const paths = source.match(/[\w./-]{1,200}\.\w+/g) ?? [];
  const technologies = new Set([...technologiesInText(evidence), ...paths.flatMap(technologiesOfPath)]);
  const chosen = [...claim.matchAll(CHOSEN)].map((match) => match[1] ?? match[2] ?? '').filter(carriesMeaning);
  const isKnown = (name: string): boolean => {
    const word = name.toLowerCase().replace(/\.js$/, '');
    // Numbers and their units are checked apart.
    if (TRADE_WORDS.has(word.replace(/(?<=..)s$/, '')) || /^[\d/]+$|^[\d.]+[kmg]i?b$/.test(word)) return true;
    const [technology] = technologiesInText(word);
    if (technology && technologies.has(technology) && /^[a-z]+$/.test(word)) return true;
    return source.includes(word.replace(/(?<=..)s$/, '')) || stems.includes(stem(word));
  };
  const technology = technologiesInText(claim).find((tag) => !technologies.has(tag) && !source.includes(tag));
  const subjects = [...claim.matchAll(SUBJECT)]
    .map((match) => match[1] ?? '')
    .filter((word) => shareIn(specificWords(word), stems) === 0 && specificWords(word).length > 0);
  return [...namesOf(claim), ...chosen, ...subjects].find((name) => !isKnown(name)) ?? technology;
}

/** The claim turns a sentence of its source round, and no other sentence bears it out. */
function contradicts(text: string, evidence: string): boolean {
  // In a diff the old way and the new stand side by side.
  const prose = evidence.replace(/^-.*$/gm, '');
  const said = clausesOf(prose.replace(/(?<=\p{Ll},?)\n(?=\p{Ll})/gu, ' '));
  return clausesOf(text).some((claim) => {
    const opposed = said.filter(
      (clause) => negates(claim, clause) || dropsDenial(claim, clause) || swapsChoice(claim, clause),
    );
    return opposed.length > 0 && !holdsQuote(prose, claim);
  });
}

/** The quote is really in the source, and so are the claim's names, its numbers and most of its words. */
export function checkEvidence(record: MemoryRecord, evidence: string): Objection | undefined {
  const { text, source, reason, alternative, tradeoff } = record;
  const object = (why: string): Objection => ({ rule: 'evidence', reason: why });
  if (!holdsQuote(evidence, source.quote)) return object('its quote is not in the source.');

  const claim = [text, reason, alternative, tradeoff].filter(Boolean).join('\n');
  const number = inventedNumber(claim, evidence);
  if (number) return object(`the number ${clip(number, 40)} is not in the source.`);
  const stems = stemsOf(evidence);
  const name = inventedName(claim, evidence, stems);
  if (name) return object(`the name "${clip(name, 40)}" is not in the source.`);

  if (shareIn(stemsOf(text), stems) < MIN_SUPPORT.claim) return object('most of what it says is not in the source.');
  const why = stemsOf(causeClause(text) ?? '');
  if (why.length >= 3 && shareIn(why, stems) < MIN_SUPPORT.reason) return object('its reason is not in the source.');
  const added = text
    .split(FURTHER)
    .slice(1)
    .find((part) => specificWords(part).length >= 2 && shareIn(stemsOf(part), stems) === 0);
  if (added) return object(`the source says nothing of "${clip(added.replace(/^ |\.$/g, ''), 60)}".`);
  return contradicts(text, evidence) ? { rule: 'contradiction', reason: 'its source says the opposite.' } : undefined;
}
