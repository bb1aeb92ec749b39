import type { Ranking } from './rank.ts';
import type { Candidate } from './signals.ts';
import { crowding } from './scope.ts';
import type { Term } from './terms.ts';

const highest = (values: readonly number[]): number => Math.max(0, ...values);

/** A memory that has this much of the query literally is an answer, whatever the model makes of it. */
const LITERAL = 0.7;
/** Most of any query's words are new to a small store, so some similarity alone is enough there. In a crowd it takes much. */
const enoughAlone = (size: number, crowd: number): number => 0.2 + 0.02 * size + 0.7 * Math.max(crowd - 0.3, 0);
/** A longer query has more words that no one memory shares. Beyond these counts there were too few to fit on. */
const TERMS = [5, 8] as const;

const weigh = (terms: readonly Term[]): number => terms.reduce((sum, { weight }) => sum + weight, 0);

/** The query's words that no memory of these sorts has. One with a long number in it is the user's data, and no subject. */
export function unknownTerms({ terms }: Ranking, sorts: readonly Ranking[]): Term[] {
  const known = new Set(
    [terms, ...sorts.map((sort) => sort.terms)]
      .flat()
      .flatMap(({ stem, postings }) => (postings.length > 0 ? stem : [])),
  );
  return terms.filter(({ stem }) => !known.has(stem) && !/\d{3}/.test(stem));
}

/** The user's own file or editor is in no memory. A close memory that has too much of the rest for chance is an answer. */
function answersTheRest({ candidates, terms, scope }: Ranking): boolean {
  const known = weigh(terms.filter(({ postings }) => postings.length > 0));
  const had = highest(candidates.map(({ literal }) => literal)) * weigh(terms);
  return had >= Math.max(0.6 * known, 1.3 * Math.log(scope.size), 1);
}

/**
 * Whether one sort of memories holds an answer at all. The nearest of many is always fairly near, so the bar rises with their
 * number, and with how foreign the query's subject is to them and to the other sorts. The factors are a logistic
 * regression's, rounded.
 */
export function isAnswered(ranking: Ranking, sorts: readonly Ranking[]): boolean {
  const { candidates, terms, scope, understood } = ranking;
  if (candidates.some(({ literal }) => literal >= LITERAL)) return true;
  const words = highest(candidates.map((candidate) => candidate.words));
  const closest = highest(candidates.map(({ similarity = 0 }) => similarity));
  const unknown = (among: readonly Ranking[]): number =>
    (crowding(scope) * weigh(unknownTerms(ranking, among))) / weigh(terms);
  if (!understood) return closest > 0.5 || words - 0.5 * unknown([]) + 0.075 * Math.log(terms.length) > 0.14;
  const size = Math.max(Math.log(scope.size), 2);
  if (closest >= enoughAlone(size, crowding(scope))) return true;
  if (closest >= 0.55 && answersTheRest(ranking)) return true;
  const length = Math.log(Math.min(Math.max(terms.length, TERMS[0]), TERMS[1]));
  const doubt = highest(terms.map((term) => term.foreign)) + 0.42 * unknown(sorts);
  return closest + 0.77 * words + 0.26 * length - doubt > 0.29 + 0.08 * size;
}

/** Below this, a memory that shares no word with the query is unrelated. */
const MIN_SIMILARITY = 0.22;

/** The candidates that bear on the query, by its words or by its meaning. */
export function related(candidates: readonly Candidate[], strict: boolean): Candidate[] {
  const literal = strict ? highest(candidates.map((other) => other.literal)) / 3 : 0;
  const closest = strict ? highest(candidates.map(({ similarity = 0 }) => similarity)) : 0;
  const similarity = Math.max(MIN_SIMILARITY, closest * 0.65);
  return candidates.filter((own) => own.literal > literal || (own.similarity ?? 0) >= similarity);
}
