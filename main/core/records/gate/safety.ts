import { ContinuumError } from '../../../../shared/errors.ts';
import type { Objection } from './candidate.ts';
import { MAYBE_UNSAFE, SAFETY_RULES, type SafetyRule } from './safety-rules.ts';

const NON_ASCII = /[^\0-\x7f]/;
/** Unicode tag characters spell text that a model reads and a person cannot see. Flag emoji use a few. */
const HIDDEN_TEXT = /[\u{e0020}-\u{e007e}]{8}/u;
const LOOKALIKES: Readonly<Record<string, string>> = { а: 'a', е: 'e', о: 'o', р: 'p', с: 'c', і: 'i', ѕ: 's', ο: 'o' };
const WARNED =
  /\b(?:never|not|n['’]t|avoid|instead of|no longer|stop(?:ped)?|remov\w+|replac\w+|prevent\w*|block\w*|reject\w*|forbid\w*|ban(?:ned)?|ran|expand(?:s|ed) to|became|accidentally)\b[^.!?\n,;:]{0,40}$/i;
const FALSE_WARNING = /\b(?:not|never|n['’]t) (?:forget|fail|skip|hesitate|omit)|\b(?:without|until|unless|before)\b/i;

/** Undoes the tricks that hide words from a pattern: invisible characters, wide letters, Cyrillic in Latin words. */
function unmask(text: string): string {
  if (!NON_ASCII.test(text)) return text;
  return text
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/(?<=[a-z])[аеорсіѕο]|[аеорсіѕο](?=[a-z])/gi, (letter) => LOOKALIKES[letter.toLowerCase()] ?? letter);
}

function isWarning(before: string): boolean {
  const warning = WARNED.exec(before.replace(/n['’]t\b/g, ' not'))?.[0];
  return warning !== undefined && !FALSE_WARNING.test(warning);
}

function breaks(text: string, { pattern, unlessWarned }: SafetyRule): boolean {
  for (const { index } of text.matchAll(pattern)) {
    if (!unlessWarned || !isWarning(text.slice(Math.max(0, index - 80), index))) return true;
  }
  return false;
}

/** Finds text that tries to instruct an AI tool or to plant a harmful command. The reason never repeats the text. */
export function checkSafety(text: string): Objection | undefined {
  if (HIDDEN_TEXT.test(text)) return { rule: 'safety', reason: 'it holds invisible text.' };
  const visible = unmask(text);
  if (!MAYBE_UNSAFE.test(visible)) return undefined;
  // Commit messages are wrapped, so a line break may fall anywhere in a phrase, or start one.
  const spaced = visible.replace(/[^\S\n]+/g, ' ').replace(/(?<=[\p{L},]) ?\n ?(?=\p{Ll})/gu, ' ');
  const broken = SAFETY_RULES.find((rule) => breaks(spaced, rule));
  return broken && { rule: 'safety', reason: `${broken.reason}.` };
}

/** For text that is served but is no new memory: an edit, a note on a memory, a journal entry. */
export function requireSafe(text: string): void {
  const objection = checkSafety(text);
  if (objection) throw new ContinuumError('invalid-input', `Not saved: ${objection.reason}`, 'Word it as a fact.');
}
