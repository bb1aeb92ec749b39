import { isNegated, numbersOf, shareIn, stem, stemsOf, wordsOf } from './words.ts';

const CLAUSE_END = /[.!?;:](?:\s|$)|\n|,? (?:because|since|so|which|due to|as it|but)\b|, and\b/i;
const SIDE = String.raw`(?:(?!\b(?:for|because|since|as|in|to|on|with)\b)[^,;:()\n]){1,40}`;
const CHOICES = [
  String.raw`\bfrom (?<old>${SIDE}) to (?<chosen>${SIDE})`,
  String.raw`\breplac\w+ (?<old>${SIDE}) with (?<chosen>${SIDE})`,
  String.raw`(?<old>\S{1,40}) (?:was|were|is|are) replaced (?:by|with) (?<chosen>${SIDE})`,
  String.raw`(?<chosen>\S{1,40}) replace[sd] (?!by|with)(?<old>${SIDE})`,
  String.raw`\b(?:us\w+|on|in|with|as|to|prefer\w*|cho\w+) (?<chosen>${SIDE})(?: (?:for|in) ${SIDE})?(?:,? instead of|,? rather than|, not| over) (?<old>${SIDE})`,
  String.raw`\b(?:drop|ditch|swap|abandon)\w* (?<old>\S{1,40}) (?:for|in favou?r of) (?<chosen>\S{1,40})`,
  String.raw`(?<old>\S{1,40}) (?:was|were) (?:dropped|abandoned) (?:for|in favou?r of) (?<chosen>\S{1,40})`,
  String.raw`(?<chosen>[^\s,]{1,40}),? (?:instead of|rather than) (?<old>\S{1,40})`,
].map((source) => new RegExp(source, 'i'));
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
  const groups = CHOICES.map((choice) => choice.exec(text)?.groups).find(Boolean);
  return groups && { chosen: stemsOf(groups.chosen ?? ''), old: stemsOf(groups.old ?? '') };
}

/** One chooses A over B, and the other B over A. */
export function swapsChoice(one: string, other: string): boolean {
  const [a, b] = [choiceIn(one), choiceIn(other)];
  if (!a || !b) return false;
  const meet = (x: string[], y: string[]): boolean => shareIn(x, y) > 0;
  return meet(a.chosen, b.old) && meet(a.old, b.chosen) && !meet(a.chosen, b.chosen);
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
  if (!wordsOf(clause).some((word) => word === 'not' || word === 'never')) return false;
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
