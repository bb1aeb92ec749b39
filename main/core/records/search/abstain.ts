import type { Candidate, Ranking } from './rank.ts';
import { crowding } from './scope.ts';

const highest = (values: readonly number[]): number => Math.max(0, ...values);

/** A memory that has this much of the query literally is an answer, whatever the model makes of it. */
const LITERAL = 0.7;
/** Most of any query's words are new to so few memories, so similarity alone decides in their favour. */
const TINY_STORE = 100;

/** A longer query has more words that no one memory shares. Beyond these counts there were too few to fit on. */
const TERMS = [5, 8] as const;

/** The weighted share of the query's words that none of these rankings' memories has. */
function unknownShare({ terms }: Ranking, others: readonly Ranking[]): number {
  const known = new Set(
    [terms, ...others.map((other) => other.terms)]
      .flat()
      .flatMap(({ stem, postings }) => (postings.length > 0 ? stem : [])),
  );
  const weigh = (some: typeof terms): number => some.reduce((sum, { weight }) => sum + weight, 0);
  return weigh(terms.filter(({ stem }) => !known.has(stem))) / weigh(terms);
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
  const crowd = crowding(scope);
  if (!understood)
    return closest > 0.5 || words - 0.5 * unknownShare(ranking, []) * crowd + 0.075 * Math.log(terms.length) > 0.14;
  const size = Math.max(Math.log(scope.size), 2);
  if (scope.size < TINY_STORE && closest >= 0.2 + 0.02 * size) return true;
  const length = Math.log(Math.min(Math.max(terms.length, TERMS[0]), TERMS[1]));
  const doubt = highest(terms.map((term) => term.foreign)) + 0.42 * unknownShare(ranking, sorts) * crowd;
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
