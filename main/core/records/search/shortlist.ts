import type { Store } from '../../base/store/store.ts';
import type { WideTerm } from './related.ts';
import { matching, type Scope } from './scope.ts';
import { estimateSimilarities } from './vectors/binary-quantization.ts';
import { best } from './vectors/top-k.ts';
import { similarities } from './vectors/vectors.ts';

/** Row numbers, each with its cosine to the query if it has a vector. */
export type Shortlist = ReadonlyMap<number, number | undefined>;

/** What a word earns outside the memory's own text. */
const ELSEWHERE = 0.7;
/** So many of the best estimates get their true cosine. */
const RESCORED = 120;
const TIED = 2_000;
/** In so large a scope, a memory that has none of the query's words is hardly ever ahead of so many that have some. */
const [LARGE, ENOUGH_SHARING] = [20_000, 1_000];

/** What a memory that still waits for its vector can be expected to have, given how well its words match. */
export const expectedSimilarity = (words: number): number => 0.15 + 0.7 * words;

/** For every memory, the share of the query that it has in its words or their stand-ins. */
function coverage(store: Store, scope: Scope, terms: readonly WideTerm[]): Float32Array {
  const total = terms.reduce((sum, { weight }) => sum + weight, 0);
  const scores = new Float32Array(scope.has.length);
  const lastCounted = new Uint8Array(scope.has.length);
  terms.forEach(({ expression, postings, weight, standIns }, place) => {
    const add = (numbers: readonly number[], credit: number): void => {
      const gain = (credit * weight) / total;
      for (const no of numbers) {
        if (lastCounted[no] !== place + 1) scores[no] = (scores[no] as number) + gain;
        lastCounted[no] = place + 1;
      }
    };
    const telling = postings.length > 0 && (postings.length < scope.size / 10 || terms.length <= 2);
    if (telling) add(matching(store, scope, `text: (${expression})`), 1);
    add(postings, ELSEWHERE);
    for (const standIn of standIns) add(standIn.postings, standIn.credit * ELSEWHERE);
  });
  return scores;
}

/** FTS5's own ranking is too slow for every match of a common word, so it orders only the best covered. */
export function shortlistByWords(store: Store, scope: Scope, terms: readonly WideTerm[], count: number): Shortlist {
  const scores = coverage(store, scope, terms);
  const covered = best(scores, Math.max(TIED, count), 0);
  const least = scores[covered[count - 1] ?? 0] ?? 0;
  const [sure, tied] = [
    covered.filter((no) => (scores[no] as number) > least),
    covered.filter((no) => scores[no] === least),
  ];
  const settle = (): number[] =>
    store
      .sql<number>(
        `SELECT rowid FROM memory_text WHERE memory_text MATCH ? AND +rowid IN (SELECT value FROM json_each(?))
         ORDER BY bm25(memory_text, 3, 1, 1, 0.7) LIMIT ?`,
      )
      .pluck()
      .all(terms.map(({ expression }) => expression).join(' OR '), JSON.stringify(tied), count - sure.length);
  const chosen = [...sure, ...(sure.length + tied.length > count ? settle() : tied)];
  return new Map(chosen.map((no) => [no, undefined]));
}

/** The places that are not 0, of which there are at most so many. */
function rowsOf(values: Float32Array | Uint8Array, most: number): Int32Array {
  const rows = new Int32Array(most);
  let count = 0;
  for (let no = 0; no < values.length; no++) if (values[no] !== 0) rows[count++] = no;
  return rows.subarray(0, count);
}

/** Scores every memory roughly, by its words and the signs of its vector, then the best of those by their cosines. */
export function shortlistByBoth(
  store: Store,
  scope: Scope,
  terms: readonly WideTerm[],
  vector: Float32Array,
  count: number,
  rescored = RESCORED,
): Shortlist {
  const words = coverage(store, scope, terms);
  const sharing = rowsOf(words, scope.size);
  const rows = sharing.length >= ENOUGH_SHARING && scope.size > LARGE ? sharing : rowsOf(scope.has, scope.size);
  const scores = estimateSimilarities(store, 'vectors', vector, rows);
  for (let place = 0; place < rows.length; place++) {
    const share = words[rows[place] as number] as number;
    const estimate = scores[place] as number;
    if (share > 0) scores[place] = share + (Number.isNaN(estimate) ? expectedSimilarity(share / 2) : estimate);
  }
  const rough = best(scores, Math.max(rescored, count * 2)).map((place) => ({
    no: rows[place] as number,
    score: scores[place] as number,
  }));
  const cosines = similarities(
    store,
    'vectors',
    vector,
    rough.map(({ no }) => no),
  );
  const ranked = rough
    .map(({ no, score }) => ({ no, score: cosines.has(no) ? (words[no] as number) + (cosines.get(no) ?? 0) : score }))
    .sort((a, b) => b.score - a.score);
  return new Map(ranked.slice(0, count).map(({ no }) => [no, cosines.get(no)]));
}
