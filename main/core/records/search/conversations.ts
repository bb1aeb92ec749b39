import { memo } from '../../base/store/memo.ts';
import type { Store } from '../../base/store/store.ts';
import { keywordsOf } from '../../text/words.ts';
import { turnNumbers } from '../memories/conversations.ts';
import type { Facets } from '../memories/query.ts';
import type { Match } from './match.ts';
import type { WideTerm } from './related.ts';
import { matching, rarity, scopeOf, type Scope } from './scope.ts';

/** A word counts for a turn from so many passages away, and for less with each. */
const AROUND = { passages: 6, fading: 0.8 } as const;
const SATURATION = 1.2;
/** The part of a turn's match that comes from the turns around it. */
const CONTEXT = 0.7;

function split(store: Store, facets: Facets): { tree: Scope; turns: Scope } {
  return memo(store, `passage scopes ${JSON.stringify(facets)}`, () => {
    const all = scopeOf(store, { ...facets, passages: true });
    const numbers =
      all.size > 0
        ? turnNumbers(store)
            .flat()
            .filter((no) => all.has[no] === 1)
        : [];
    const [tree, turns] = [all.has.slice(), new Uint8Array(all.has.length)];
    for (const no of numbers) [tree[no], turns[no]] = [0, 1];
    return { tree: { size: all.size - numbers.length, has: tree }, turns: { size: numbers.length, has: turns } };
  });
}

/** Talk and code have different common words, so each is searched among its own. */
export const scopeOfTurns = (store: Store, facets: Facets): Scope => split(store, facets).turns;
export const scopeOfTree = (store: Store, facets: Facets): Scope => split(store, facets).tree;

/** A matter is spread over several turns, so a turn is matched together with those around it. */
export function inContext(
  store: Store,
  numbers: readonly number[],
  matches: readonly Match[],
  terms: readonly WideTerm[],
): Match[] {
  const wanted = new Set(numbers);
  const places = new Map(
    turnNumbers(store).flatMap((all) => all.flatMap((no, at) => (wanted.has(no) ? [[no, { all, at }] as const] : []))),
  );
  const holders = terms.map(
    ({ postings, standIns }) =>
      new Map(
        [...standIns.toReversed(), { postings, credit: 1 }].flatMap(({ postings, credit }) =>
          postings.map((no) => [no, credit] as const),
        ),
      ),
  );
  const total = terms.reduce((sum, { weight }) => sum + weight, 0);
  return matches.map((match, i) => {
    const { all = [], at = 0 } = places.get(numbers[i] ?? 0) ?? {};
    const start = Math.max(at - AROUND.passages, 0);
    const around = all.slice(start, at + AROUND.passages + 1);
    const earned = terms.reduce((sum, { weight }, term) => {
      const frequency = around.reduce(
        (count, no, j) => count + (holders[term]?.get(no) ?? 0) * AROUND.fading ** Math.abs(start + j - at),
        0,
      );
      return sum + (weight * frequency) / (frequency + SATURATION);
    }, 0);
    return { ...match, words: (1 - CONTEXT) * match.words + (CONTEXT * earned) / total };
  });
}

/** BM25's usual share of a text's length that counts against it. */
const LENGTH_EFFECT = 0.75;

export interface ConversationMatch {
  /** The row number of the turn around which most of the words stand. */
  readonly turn: number;
  /** Those of all its turns. */
  readonly turns: readonly number[];
  readonly score: number;
  /** How many of the query's words it has that are in under a fifth of all conversations. */
  readonly telling: number;
}

/** BM25 over whole conversations, the best first. A rule that is settled bit by bit has its words in no one turn. */
export function matchConversations(store: Store, scope: Scope, query: string, count: number): ConversationMatch[] {
  const conversations = turnNumbers(store).filter(([first = 0]) => scope.has[first] === 1);
  const homes = new Map(conversations.flatMap((all, home) => all.map((no) => [no, home] as const)));
  const usual = homes.size / conversations.length;
  const found = new Map<number, { score: number; telling: number; hits: (readonly [no: number, weight: number])[] }>();
  // Every word counts. A search keeps only the rarest, and in a long report those are the ones that nobody said.
  for (const word of keywordsOf(query).values()) {
    const postings = matching(store, scope, `text: "${word}"`);
    const byHome = Map.groupBy(postings, (no) => homes.get(no) ?? -1);
    const weight = rarity({ ...scope, size: conversations.length }, byHome.size);
    for (const [home, turns] of byHome) {
      const length = 1 - LENGTH_EFFECT + (LENGTH_EFFECT * (conversations[home]?.length ?? usual)) / usual;
      const { score, telling, hits } = found.get(home) ?? { score: 0, telling: 0, hits: [] };
      found.set(home, {
        score: score + (weight * turns.length) / (turns.length + SATURATION * length),
        telling: telling + Number(byHome.size < conversations.length / 5),
        hits: [...hits, ...turns.map((no) => [no, weight / Math.sqrt(turns.length)] as const)],
      });
    }
  }
  return [...found]
    .sort(([, a], [, b]) => b.score - a.score)
    .slice(0, count)
    .map(([home, { score, telling, hits }]) => {
      const places = new Map(conversations[home]?.map((no, at) => [no, at]));
      const around = (no: number): number =>
        hits.reduce(
          (sum, [other, weight]) =>
            sum + weight * AROUND.fading ** Math.abs((places.get(no) ?? 0) - (places.get(other) ?? 0)),
          0,
        );
      const [[turn = 0] = []] = [...new Set(hits.map(([no]) => no))]
        .map((no) => [no, around(no)] as const)
        .sort((a, b) => b[1] - a[1]);
      return { turn, turns: conversations[home] ?? [], score, telling };
    });
}
