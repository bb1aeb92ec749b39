import type { SideLine } from '../../base/git/sides.ts';
import { isComment, landmarksOf, partsOf, tokensOf } from './tokens.ts';

const CONTEXT = [-3, -2, -1, 1, 2, 3];
/** A word of more lines than this finds no candidates, though it counts in their likeness. */
const COMMON = 200;
const SHORTLIST = 25;

type Words = ReadonlySet<string>;

export interface Counterpart {
  readonly line: SideLine;
  /** From 0 to 1. */
  readonly likeness: number;
}

/** One side's lines as words, and which of the changed ones hold each word. */
interface Side {
  readonly postings: ReadonlyMap<string, number[]>;
  readonly count: number;
  readonly blocks: ReadonlyMap<SideLine['block'], number[]>;
  readonly words: (at: number) => Words;
  readonly context: (at: number) => Words;
}

function indexSide(lines: readonly SideLine[]): Side {
  // Most lines of a diff are context that is never looked at.
  const known = new Array<Words | undefined>(lines.length);
  const words = (at: number): Words => (known[at] ??= partsOf(tokensOf(lines[at]?.text ?? '')));
  const changed = [...lines.keys()].filter((at) => lines[at]?.block !== undefined);
  const postings = new Map<string, number[]>();
  for (const at of changed)
    for (const word of words(at)) (postings.get(word) ?? postings.set(word, []).get(word))?.push(at);
  const near = (at: number): number[] =>
    CONTEXT.map((step) => at + step).filter(
      (other) => lines[other]?.path === lines[at]?.path && lines[other]?.line === (lines[at]?.line ?? 0) + other - at,
    );
  return {
    postings,
    count: changed.length,
    blocks: Map.groupBy(changed, (at) => lines[at]?.block),
    words,
    context: (at: number): Words => new Set(near(at).flatMap((other) => [...words(other)])),
  };
}

/**
 * Finds the removed line that an added one was made from: in its place, elsewhere in the file, or in another file.
 * The further away it is, the more it and its neighbours must agree. Rare words count most.
 */
export function counterparts(
  before: readonly SideLine[],
  after: readonly SideLine[],
): (at: number) => Counterpart | undefined {
  const [old, now] = [indexSide(before), indexSide(after)];
  const frequency = (word: string): number =>
    Math.max(old.postings.get(word)?.length ?? 0, now.postings.get(word)?.length ?? 0, 1);
  const weight = (word: string): number => Math.log(1 + (Math.max(old.count, now.count) + 20) / frequency(word));
  const total = (words: Iterable<string>): number => [...words].reduce((sum, word) => sum + weight(word), 0);
  const shared = (a: Words, b: Words): string[] => [...a].filter((word) => b.has(word));
  const dice = (a: Words, b: Words): number => (2 * total(shared(a, b))) / (total(a) + total(b) || 1);
  const within = (a: Words, b: Words): number => total(shared(a, b)) / (total(a) || 1);

  const candidatesFor = (words: Words): number[] => {
    const votes = new Map<number, number>();
    for (const word of words) {
      const holders = old.postings.get(word) ?? [];
      if (holders.length <= COMMON) for (const at of holders) votes.set(at, (votes.get(at) ?? 0) + weight(word));
    }
    return [...votes.keys()].sort((a, b) => (votes.get(b) ?? 0) - (votes.get(a) ?? 0)).slice(0, SHORTLIST);
  };
  /** A removed line that lives on as another added line is that one's past, and this one only resembles it. */
  const isTaken = (candidate: number, likeness: number): boolean => {
    const words = old.words(candidate);
    const rarest = [...words].filter((word) => now.postings.has(word)).sort((a, b) => frequency(a) - frequency(b));
    const rivals = rarest.slice(0, 3).flatMap((word) => now.postings.get(word)?.slice(0, COMMON) ?? []);
    return rivals.some((rival) => dice(now.words(rival), words) > Math.max(likeness + 0.15, 0.7));
  };

  return (at) => {
    const line = after[at];
    if (!line) return undefined;
    const [words, context, landmarks] = [now.words(at), now.context(at), landmarksOf(line.text)];
    const [removedHere = [], addedHere = []] = [old.blocks.get(line.block), now.blocks.get(line.block)];
    const opposite = removedHere.length === addedHere.length ? removedHere[addedHere.indexOf(at)] : undefined;
    const nearby = candidatesFor(context).flatMap((other) => CONTEXT.map((step) => other + step));
    const candidates = new Set([...removedHere.slice(0, COMMON), ...candidatesFor(words), ...nearby]);
    const scored = [...candidates].flatMap((candidate) => {
      const other = before[candidate];
      if (other?.block === undefined) return [];
      const theirs = old.words(candidate);
      const isSame = other.text.trim() === line.text.trim();
      if (!isSame && isComment(other.text) !== isComment(line.text)) return [];
      const inPlace = other.block === line.block;
      // A formatter splits and joins lines, so one may be a part of the other.
      const part = inPlace ? 0.7 * Math.max(within(words, theirs), theirs.size > 2 ? within(theirs, words) : 0) : 0;
      const likeness = isSame ? 1 : Math.max(dice(words, theirs), part);
      if (likeness === 0) return [];
      const around = dice(context, old.context(candidate));
      const common = shared(words, theirs);
      const keepsLandmark = landmarks.some(
        (text) => other.text.includes(text) && [...partsOf(tokensOf(text))].some((word) => frequency(word) <= 3),
      );
      const fits = inPlace
        ? likeness >= 0.45 || (likeness >= 0.2 && (candidate === opposite || around >= 0.5)) || keepsLandmark
        : (likeness >= 0.5 && around >= 0.45) ||
          (likeness >= 0.75 && common.length >= 5) ||
          (likeness >= 0.35 && keepsLandmark);
      const score = likeness + 0.6 * around + (inPlace ? 0.15 : 0) + (candidate === opposite ? 0.1 : 0);
      return fits ? { line: other, candidate, likeness, score } : [];
    });
    return scored
      .sort((a, b) => b.score - a.score)
      .slice(0, 5)
      .find(({ candidate, likeness }) => within(words, old.words(candidate)) === 1 || !isTaken(candidate, likeness));
  };
}
