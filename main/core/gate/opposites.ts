import { isNegated, numbersOf, shareIn, stemsOf } from './words.ts';

const CLAUSE_END = /[.!?;:](?:\s|$)|\n|,? (?:because|since|so|which|due to|as it|but)\b|, and\b/i;
const SIDE = String.raw`(?:(?!\b(?:for|because|since|as|in|to|on|with)\b)[^,;:()\n]){1,40}`;
const CHOICES = [
  String.raw`\bfrom (?<old>${SIDE}) to (?<chosen>${SIDE})`,
  String.raw`\breplac\w+ (?<old>${SIDE}) with (?<chosen>${SIDE})`,
  String.raw`(?<old>\S{1,40}) (?:was|were|is|are) replaced (?:by|with) (?<chosen>${SIDE})`,
  String.raw`(?<chosen>\S{1,40}) replace[sd] (?!by|with)(?<old>${SIDE})`,
  String.raw`\b(?:us\w+|on|in|with|as|to|prefer\w*|cho\w+) (?<chosen>${SIDE})(?: (?:for|in) ${SIDE})?(?:,? instead of|,? rather than|, not| over) (?<old>${SIDE})`,
].map((source) => new RegExp(source, 'i'));
/** A number that is a setting or a measure, not a label. */
const MEASURE =
  /\b(?:is|are|to|at|of|port|version) v?\d|\d ?(?:%|ms|s|sec\w*|min\w*|hours?|days?|[kmg]i?b|bytes|times|retries)(?!\w)/i;
const ALIKE = 0.8;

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

/** The same words, of which one says "not". */
export function negates(one: string, other: string): boolean {
  return isNegated(one) !== isNegated(other) && alike(stemsOf(one), stemsOf(other));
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
