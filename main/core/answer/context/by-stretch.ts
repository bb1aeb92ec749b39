import type { Store } from '../../base/store/store.ts';
import { isTurn, turnNumbers } from '../../records/memories/conversations.ts';
import { memoriesByNo } from '../../records/memories/read.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { matchConversations } from '../../records/search/conversations.ts';
import { exchangesOf, isDebated } from '../../records/search/exchanges.ts';
import { stretchOf } from '../../records/search/matter.ts';
import type { Rankings } from '../../records/search/rank.ts';
import { centroid, dot } from '../../records/search/vectors/vectors.ts';
import type { Pick } from './pack.ts';

/** A place in a conversation, with how well the talk around it fits a task. */
interface Place {
  readonly turn: StoredMemory;
  /** The passages around it in which something was debated. */
  readonly debate: readonly StoredMemory[];
  /** Their cosine with the task, where the model took part. */
  readonly likeness?: number;
  /** Its conversation's score by BM25, and how many rare words of the task that has. */
  readonly score: number;
  readonly telling: number;
}

/** So many places are weighed from each ranking, each with so many passages on either side. */
const [WEIGHED, AROUND] = [32, 20];
/** The first few by BM25 with this share of the best one's score. Below this cosine, the words are shared by chance. */
const BY_WORDS = { most: 3, share: 0.4, likeness: 0.25 } as const;
/** With so many rare words and so many times the next one's score, the first by BM25 needs nothing else. */
const SURE = { telling: 4, lead: 1.5 } as const;
/** The first few by meaning, within a margin of the best. A point of BM25 counts as `words` of a cosine. */
const BY_MEANING = { most: 4, margin: 0.15, least: 0.32, words: 0.01 } as const;
/** Talk with fewer rare words is beside the point when a commit or a comment is so much closer to the task. */
const OUTDONE = { telling: 3, by: 0.2 } as const;

/** Gives the places around some turns in their order, without those that repeat an earlier one. */
function placer(
  store: Store,
  vector: Float32Array | undefined,
): (turns: readonly number[]) => Omit<Place, 'score' | 'telling'>[] {
  const homes = new Map(turnNumbers(store).flatMap((all) => all.map((no, at) => [no, { all, at }] as const)));
  return (turns) => {
    const [seen, said] = [new Set<number>(), new Set<string>()];
    let weighed = 0;
    return turns.flatMap((no) => {
      const { all = [], at = 0 } = homes.get(no) ?? {};
      if (seen.has(no) || weighed === WEIGHED) return [];
      const numbers = all.slice(Math.max(at - AROUND, 0), at + AROUND + 1);
      for (const other of numbers) seen.add(other);
      const around = memoriesByNo(store, numbers).sort((a, b) => numbers.indexOf(a.no) - numbers.indexOf(b.no));
      const exchanges = exchangesOf(around);
      const debate = exchanges.flatMap(({ asked, replied }, i) =>
        isDebated(exchanges, i) ? [...asked, ...replied] : [],
      );
      // A resumed conversation has copies.
      const isCopy = debate.length > 0 && debate.every(({ text }) => said.has(text));
      for (const { text } of debate) said.add(text);
      const distance = (turn: StoredMemory): number => Math.abs(all.indexOf(turn.no) - at);
      const [turn] = (debate.length > 0 ? debate : around).toSorted((a, b) => distance(a) - distance(b));
      const together =
        vector &&
        centroid(
          store,
          debate.map((one) => one.no),
        );
      if (!turn || isCopy) return [];
      weighed++;
      return [{ turn, debate, likeness: together && dot(vector, together) }];
    });
  };
}

/** Two rankings take turns. */
const inTurns = <T>(first: readonly T[], second: readonly T[]): T[] =>
  Array.from({ length: Math.max(first.length, second.length) }, (_, i) =>
    [first[i], second[i]].filter((one) => one !== undefined),
  ).flat();

const holds = ({ memory }: Pick, { memory: other }: Pick): boolean =>
  isTurn(memory) && memory.passage === other.passage && memory.text.includes(other.source.quote.replace(/\s+/g, ' '));

/**
 * Adds the conversations that fit a task as a whole, though none of their turns does: the first by BM25 and the first by
 * meaning. Each comes with all that was said in it, so that no mistake about which turns belong together loses a condition.
 */
export function withConversations(
  store: Store,
  task: string,
  { turns, passages, candidates, vector }: Rankings,
  matches: readonly Pick[],
  isFault: boolean,
): Pick[] {
  if (!turns) return [...matches];
  const ranked = matchConversations(store, turns.scope, task, WEIGHED * 2);
  const scores = new Map(ranked.flatMap((match) => match.turns.map((no) => [no, match] as const)));
  const place = placer(store, vector);
  const placesOf = (numbers: readonly number[]): Place[] =>
    place(numbers).map((one) => ({ score: 0, telling: 0, ...scores.get(one.turn.no), ...one }));
  const worded = placesOf(ranked.map(({ turn }) => turn));
  const closest = Math.max(0, ...[...candidates, ...(passages?.candidates ?? [])].map((one) => one.similarity ?? 0));
  const fit = ({ likeness = 0, score }: Place): number => likeness + BY_MEANING.words * score;
  const isOutdone = (one: Place): boolean => one.telling < OUTDONE.telling && fit(one) < closest - OUTDONE.by;
  const [first, second] = worded;
  const sure = first && first.telling >= SURE.telling && first.score >= SURE.lead * (second?.score ?? 0) && first;
  const isBorneOut = (one: Place): boolean =>
    one.likeness === undefined
      ? isFault || one.telling >= OUTDONE.telling
      : one.likeness >= BY_WORDS.likeness && !isOutdone(one);
  const byWords = worded
    .filter(({ score, telling }) => telling > 0 && score >= BY_WORDS.share * (first?.score ?? 0))
    .filter((one) => one === sure || one.debate.length > 0)
    .slice(0, BY_WORDS.most)
    .filter((one) => one === sure || isBorneOut(one));

  const found = turns.candidates.toSorted((a, b) => b.score - a.score).map(({ memory }) => memory.no);
  const near = vector ? placesOf(found) : [];
  const others = worded.filter(({ turn }) => !near.some(({ debate }) => debate.some(({ no }) => no === turn.no)));
  const alike = [...near, ...others]
    .filter((one) => one.likeness !== undefined && fit(one) >= BY_MEANING.least && !isOutdone(one))
    .sort((a, b) => fit(b) - fit(a));
  const byMeaning = alike
    .filter((one) => fit(one) >= fit(alike[0] ?? one) - BY_MEANING.margin)
    .slice(0, BY_MEANING.most);

  const toPick = (one: Place): Pick => ({
    ...stretchOf(
      store,
      one.turn,
      byWords.some(({ turn }) => turn.passage === one.turn.passage),
    ),
    why: byWords.includes(one) ? "Its conversation has the task's words." : 'Its conversation is close in meaning.',
  });
  const talk = (sure ? inTurns(byWords, byMeaning) : inTurns(byMeaning, byWords)).map(toPick);
  // A matter that was matched by itself gives its place to the stretch that has it.
  const own = matches.map((pick) => {
    const wider = talk.find((other) => holds(other, pick));
    return wider ? { ...wider, why: pick.why } : pick;
  });
  const all = sure ? inTurns(talk, own) : inTurns(own, talk);
  return all.filter((pick, i) => !all.slice(0, i).some((earlier) => holds(earlier, pick)));
}
