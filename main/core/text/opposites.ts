import { readChoice } from './choices.ts';
import { SETTING } from './clauses.ts';
import { numbersOf } from './names.ts';
import { isNegated, negatorsIn, shareIn, stem, stemsOf } from './words.ts';

const CLAUSE_END = /[.!?;:](?:\s|$)|\n|,? (?:because|since|so|which|due to|as it|but)\b|, and\b/i;
/** A number that is a setting or a measure, not a label. */
const MEASURE =
  /\b(?:is|are|to|at|of|port|version) v?\d|\d ?(?:%|ms|s|sec\w*|min\w*|hours?|days?|[kmg]i?b|bytes|times|retries)(?!\w)/i;
const ALIKE = 0.8;
/** Words of which one side turns the other round, as "not" would. */
const ANTONYMS = [
  'accept allow permit | reject refuse forbid deny disallow',
  'enable | disable',
  'include | exclude',
  'over above more greater larger | under below less fewer smaller',
  'before | after',
  'increase raise | decrease reduce lower',
  'faster | slower',
  'maximum max | minimum min',
  'required mandatory | optional',
].map((pair) => pair.split(' | ').map((side) => side.split(' ').map(stem)));
/** Ways to deny something with no "not". */
const DENIES =
  /\b(?:reject|refus|drop|abandon|remov|instead|rather|fail|ruled|un|brok|only|prevent|dis|forbid|ignor|skip|miss|los[set])/i;

export function clausesOf(text: string): string[] {
  return text.split(CLAUSE_END).filter((clause) => clause.trim());
}

function choiceIn(text: string): { chosen: string[]; old: string[] } | undefined {
  const choice = readChoice(text);
  if (!choice?.old) return undefined;
  // What both sides name, such as the place, tells neither.
  const [chosen, old] = [stemsOf(choice.chosen), stemsOf(choice.old.split(SETTING)[0] ?? '')];
  return { chosen: chosen.filter((term) => !old.includes(term)), old: old.filter((term) => !chosen.includes(term)) };
}

/** One chooses A over B, and the other B over A. */
export function swapsChoice(one: string, other: string): boolean {
  const [a, b] = [choiceIn(one), choiceIn(other)];
  if (!a || !b) return false;
  const meet = (x: string[], y: string[]): boolean => shareIn(x, y) > 0;
  return meet(a.chosen, b.old) && meet(a.old, b.chosen);
}

function alike(a: readonly string[], b: readonly string[]): boolean {
  return Math.min(a.length, b.length) >= 2 && shareIn(a, b) >= ALIKE && shareIn(b, a) >= ALIKE;
}

/** The same words, of which one says "not" or has an antonym. Two such turns cancel out. */
export function negates(one: string, other: string): boolean {
  const b = stemsOf(other);
  let [a, opposed] = [stemsOf(one), isNegated(one) !== isNegated(other)];
  for (const sides of ANTONYMS) {
    const [x, y] = [a, b].map((words) => sides.filter((side) => side.some((word) => words.includes(word))));
    if (x?.length !== 1 || y?.length !== 1 || x[0] === y[0]) continue;
    const level = (word: string): string => (x[0]?.includes(word) && y[0]?.find((twin) => b.includes(twin))) || word;
    [a, opposed] = [a.map(level), !opposed];
  }
  return opposed && alike(a, b);
}

/** A claim asserts all that a clause denies, with one more word at most to name its subject. */
export function dropsDenial(claim: string, clause: string): boolean {
  if (!isNegated(clause) || isNegated(claim) || DENIES.test(claim)) return false;
  if (!negatorsIn(clause).some((word) => word === 'not' || word === 'never')) return false;
  const [words, denied] = [stemsOf(claim), stemsOf(clause)];
  return denied.length >= 2 && shareIn(denied, words) === 1 && words.length <= denied.length + 1;
}

function changesMeasure(one: string, other: string): boolean {
  if (!MEASURE.test(one) || !MEASURE.test(other) || numbersOf(one).join() === numbersOf(other).join()) return false;
  const [a, b] = [one, other].map((text) => stemsOf(text).filter((word) => !/^\d/.test(word)));
  return a?.join() === b?.join() && (a?.length ?? 0) >= 2;
}

/** How two memories disagree in their main clause, if they do. */
export function disagreement(one: string, other: string): string | undefined {
  const [a = '', b = ''] = [clausesOf(one)[0], clausesOf(other)[0]];
  if (negates(a, b)) return 'says the opposite of';
  if (swapsChoice(a, b)) return 'reverses the choice of';
  return changesMeasure(a, b) ? 'gives another figure than' : undefined;
}
