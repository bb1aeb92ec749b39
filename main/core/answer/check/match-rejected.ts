import { isChore, isExplained, isStated } from '../../records/memories/quality.ts';
import type { Usage } from '../../records/search/usage.ts';
import { namesIn, spelledAs } from '../../text/names.ts';
import { keywordsOf, minus, stem, type Terms } from '../../text/words.ts';
import { inQuotes, type Likeness, type Match } from './match.ts';
import { asWorded, type Step } from './plan.ts';
import type { RejectedPath } from './rejected-paths.ts';

const SETTING_WEIGHT = 0.4;
const RARE = 0.65;

/** A thing that the project goes on speaking of was not given up, whatever one commit took out. */
function isStillAround(usage: Usage, { memory, type, isChecked }: RejectedPath, words: readonly string[]): boolean {
  if (words.length === 0 || isChecked || isStated(memory) || isExplained(memory)) return false;
  const later = usage.mentions(words, Date.parse(memory.date) + 86_400_000);
  return later > (type === 'gone' ? 1 : 3) && later > usage.mentions(words, -Infinity) / 4;
}

/** What a step proposes, without the parts of names that are not the rejectedPath's: `RegExpRouter` does not bring back `RegExp`. */
function proposedOf({ text, proposes }: Step, { phrase, thing, setting }: RejectedPath): Terms {
  const isOfPath = (root: string): boolean => thing.has(root) || setting.has(root);
  const others = namesIn(text).filter(({ parts }) => parts.length > 2 && !parts.every(([root]) => isOfPath(root)));
  // "Fall back" is "fallback".
  const words = text.toLowerCase().match(/[a-z]+/g) ?? [];
  const joined = words.flatMap((word, i) => (proposes.has(stem(word)) && words[i + 1] ? word + words[i + 1] : []));
  // And "python3" is "python 3".
  const split = [...proposes.values()].flatMap((word) => /^([a-z]{3,})(\d+)$/.exec(word)?.slice(1) ?? []);
  const respelled = keywordsOf([...joined, ...split].join(' '));
  const own = new Map([...proposes, ...[...respelled].filter(([root]) => isOfPath(root))]);
  return spelledAs(minus(own, new Map(others.flatMap(({ parts }) => parts))), phrase);
}

/** Whether a step may bring back what was given up. `isNear` says that their meanings are close. */
export function matchRejectedPath(
  usage: Usage,
  rejectedPath: RejectedPath,
  given: Step,
  isNear: boolean,
): Match | undefined {
  const { memory, type, phrase, thing, setting, remedy, mustBeNamed } = rejectedPath;
  const step = asWorded(given, phrase);
  const proposes = proposedOf(step, rejectedPath);
  const shared = (terms: Terms): string[] => [...terms].flatMap(([root, word]) => (proposes.has(root) ? [word] : []));
  const weigh = (words: Iterable<string>): number => [...words].reduce((sum, word) => sum + usage.rarity(word) ** 2, 0);
  const [named, placed] = [shared(thing), shared(setting)];
  if (named.length === 0 && (mustBeNamed || (placed.length === 0 && !isNear))) return undefined;

  // Other words for the thing are a guess, which its setting has to bear out.
  if (step !== given && setting.size > 0 && placed.length === 0) return undefined;

  // How unlikely it is to share these words by chance, and their share of the rejectedPath's.
  const weight = weigh(named) + SETTING_WEIGHT * weigh(placed);
  const missed = (): number => Math.min(weigh(setting.values()) - weigh(placed), 1.5);
  const cover = weight && weight / (weigh(thing.values()) + SETTING_WEIGHT * (weigh(placed) + missed()));
  const namesSuccessor = remedy.size > 0 && shared(remedy).length === remedy.size;
  if ((cover < 0.2 && !isNear) || (namesSuccessor && cover < 0.99)) return undefined;

  const words = cover * Math.min(weight / (type === 'rejected' ? 0.3 : 0.45), 1);
  const wasChoice = type === 'rejected' || remedy.size > 0;
  const isNamedInFull = wasChoice && named.length === thing.size && named.some((word) => usage.rarity(word) > RARE);
  const doubts =
    (step.isSideWork && !isChore(memory) ? 0.2 : 0) + (type === 'gone' ? 0.12 : 0) + (named.length === 0 ? 0.05 : 0);
  return {
    memory,
    why: `${memory.source.unmerged ? 'Declined' : type === 'gone' ? 'Took out' : 'Gave up'} ${inQuotes(phrase)}.`,
    texts: [phrase, step.text],
    words: [],
    strength(likeness?: Likeness) {
      const expected = 0.2 + 0.4 * words;
      const similarity = likeness?.(phrase, step.text) ?? expected;
      // The rest of a long step waters down its likeness to a bare name, though it has the whole of that.
      const meaning = isNamedInFull ? Math.max(similarity, (similarity + 2 * expected) / 3) : similarity;
      // Words and meaning each count, and either alone must be very strong.
      return 0.6 * words + meaning + 0.12 - doubts;
    },
    isCleared: () => isStillAround(usage, rejectedPath, [...named, ...placed]),
  };
}
