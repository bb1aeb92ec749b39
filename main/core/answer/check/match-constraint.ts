import { isNote } from '../../records/memories/quality.ts';
import { spelledAs } from '../../text/names.ts';
import { keywordsOf, type Terms } from '../../text/words.ts';
import type { Rule } from './constraints.ts';
import { inQuotes, type Likeness, type Match } from './match.ts';
import { asWorded, type Step } from './plan.ts';

const ALTERS =
  /\b(?:edit|chang|modif|updat|renam|remov|delet|drop|break|overwrit|rewrit|mutat|amend|alter|correct|reorder)\w*/i;
const TAKES_AWAY = /\b(?:remov|drop|delet|disabl|skip|bypass|stop|cancel|turn off|uninstall)/i;
const ONLY_LOOKS = /^(?:\S+ ){0,2}?(?:read|show|list|display|view|count)\b/i;
const ABOUT_LOOKING = /\b(?:read(?!-only)|show|list|display|view|expos|reveal|leak|print|log|block|access|quer)/i;
/** Unrelated words are about this similar, and a word's stand-in earns at most this much of its credit. */
const CHANCE = 0.3;
const STAND_IN = 0.8;
const WORDS_COMPARED = 24;
/** One word names a subject of a few words. A whole clause shares one with many a plan by chance. */
const OF_SUBJECT = 0.2;

const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
/** One of a part's own words is enough to touch it. Stand-ins must make up for more of them. */
const touch = (credits: readonly number[]): number =>
  credits.includes(1) ? 1 : (Math.max(...credits) + mean(credits)) / 2;
const share = (wanted: Terms, held: Terms): number =>
  wanted.size > 0 ? [...wanted.keys()].filter((root) => held.has(root)).length / wanted.size : 0;

/** A rule that the extractor found inside a message or a comment binds the lines beside it, seldom a whole plan. */
function doubtsAbout({ memory, type, phrase }: Rule, step: Step): number {
  const inPassing = isNote(memory)
    ? 0
    : memory.primary && memory.kind === 'constraint'
      ? 0.15
      : type === 'forbidden'
        ? 0.35
        : 0.5;
  const isAboutSideWork = /\b(?:tests?|docs?|comments?|benchmarks?)\b/i.test(memory.text.slice(0, 60));
  const isHarmless =
    (step.isSideWork && !isAboutSideWork) || (ONLY_LOOKS.test(step.text) && !ABOUT_LOOKING.test(phrase));
  return inPassing + (isHarmless ? 0.3 : 0);
}

const BOUND =
  /^\S+ (?<before>.*?) ?\b(?:(?<most>above|over|past|beyond|(?:more|higher|larger|longer) than)|below|under|(?:less|fewer|lower|shorter) than) (?<limit>\d+(?:\.\d+)?)(?<after>.*)/i;

/** For a rule such as "never raise the workers above 2", and a step that gives its subject one number. Otherwise undefined. */
function crossesBound(phrase: string, { number, proposes }: Step): boolean | undefined {
  const { before = '', most, limit, after = '' } = BOUND.exec(phrase)?.groups ?? {};
  const subject = keywordsOf(keywordsOf(before).size > 0 ? before : after);
  if (!limit || number === undefined || share(subject, proposes) < 0.5) return undefined;
  return most ? number > Number(limit) : number < Number(limit);
}

/** Whether a step may break a rule. `isNear` says that their meanings are close, so they need share no word. */
export function matchConstraint(rule: Rule, given: Step, isNear: boolean): Match | undefined {
  const { memory, type, phrase, parts, remedy } = rule;
  const step = asWorded(given, phrase);
  const doubts = doubtsAbout(rule, step);
  const why = type === 'forbidden' ? `Forbids ${inQuotes(phrase)}.` : 'The plan may break this rule.';
  const crosses = type === 'forbidden' ? crossesBound(phrase, step) : undefined;
  if (crosses !== undefined)
    return crosses ? { memory, why, texts: [], words: [], strength: () => 1.2 - doubts } : undefined;
  if (share(remedy, step.proposes) >= 0.5 && share(remedy, step.avoids) < 1) return undefined;
  const mentioned = new Map([...step.proposes, ...step.avoids]);
  const isOnSubject = parts[0] ? share(parts[0], mentioned) >= OF_SUBJECT : share(remedy, step.avoids) > 0.6;
  if (isOnSubject && share(remedy, step.avoids) >= 0.5) {
    return { memory, why, texts: [], words: [], strength: () => 1.2 - doubts };
  }
  if (parts.length === 0 || (type === 'fixed' && !ALTERS.test(step.text))) return undefined;

  // To take a thing out is as a rule harmless, unless that is the very thing forbidden.
  const own = spelledAs(type === 'fixed' || TAKES_AWAY.test(phrase) ? mentioned : step.proposes, phrase);
  if (!isNear && !(mean(parts.map((part) => share(part, own))) >= 0.25)) return undefined;
  const ruleWords = new Map(parts.flatMap((part) => [...part]));
  // A word that the rule has itself cannot stand in for another of its words.
  const spare = [...own].flatMap(([root, word]) => (ruleWords.has(root) ? [] : word)).slice(0, WORDS_COMPARED);
  const lacking = doubts < 0.2 ? [...ruleWords].flatMap(([root, word]) => (own.has(root) ? [] : word)) : [];
  const compared = lacking.slice(0, WORDS_COMPARED);

  const strength = (likeness?: Likeness): number => {
    const credit = ([root, word]: [string, string]): number => {
      if (own.has(root) || !likeness || !compared.includes(word)) return Number(own.has(root));
      const closest = Math.max(CHANCE, ...spare.map((other) => likeness(word, other)));
      return Math.min((closest - CHANCE) / CHANCE, STAND_IN);
    };
    const credits = parts.map((part) => [...part].map(credit));
    const cover = mean(credits.map(mean));
    // With one part there is no other to bear it out, so it must be met nearly whole.
    const weakest = parts.length > 1 ? Math.min(...credits.map(touch)) : cover ** 2;
    const meaning = likeness?.(phrase, step.text) ?? 0.25 + 0.3 * cover;
    return 0.5 * Math.min(weakest / 0.6, 1) + 0.35 * cover + 0.6 * meaning + 0.05 - doubts;
  };
  return {
    memory,
    why,
    texts: [phrase, step.text],
    words: compared.length > 0 ? [...compared, ...spare] : [],
    strength,
  };
}
