import type { Candidate, Ranking } from './rank.ts';
import { crowding } from './scope.ts';

const highest = (values: readonly number[]): number => Math.max(0, ...values);

/** A memory that has this much of the query literally is an answer, whatever the model makes of it. */
const LITERAL = 0.7;
/** Most of any query's words are new to so few memories, so similarity alone decides in their favour. */
const TINY_STORE = 100;

/**
 * Whether the memories hold an answer at all. The nearest of many is always fairly near, so the bar rises with their
 * number, and with how foreign the query's subject is to them. The factors are a logistic regression's, rounded.
 */
export function isAnswered({ candidates, terms, scope, understood }: Ranking): boolean {
  if (candidates.some(({ literal }) => literal >= LITERAL)) return true;
  const words = highest(candidates.map((candidate) => candidate.words));
  const closest = highest(candidates.map(({ similarity = 0 }) => similarity));
  if (understood) {
    const size = Math.max(Math.log(scope.size), 2);
    if (scope.size < TINY_STORE && closest >= 0.2 + 0.02 * size) return true;
    const foreign = highest(terms.map((term) => term.foreign));
    return closest + 0.6 * words - 0.9 * foreign > 0.07 * size - 0.125;
  }
  const weigh = (some: typeof terms): number => some.reduce((sum, { weight }) => sum + weight, 0);
  const unknown = weigh(terms.filter(({ postings }) => postings.length === 0)) / weigh(terms);
  return closest > 0.5 || words - 0.5 * unknown * crowding(scope) + 0.075 * Math.log(terms.length) > 0.14;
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
