import { toFailure } from '../../../../shared/errors.ts';
import type { Core } from '../../base/core/core.ts';
import { modelInput } from './model-input.ts';
import { scoreOf, type Candidate } from './signals.ts';
import { dot } from './vectors/vectors.ts';
import type { Weights } from './weights.ts';

/** About a fifth of a second of the model's time. */
const ON_THE_SPOT = 24;

/**
 * Has the model read the best of the candidates that a backfill has not reached, so that they are ranked as they will be.
 * Their vectors are not kept: a search must not wait for the lock that the backfill writes under.
 */
export async function withTrueSimilarity(
  core: Core,
  candidates: readonly Candidate[],
  query: Float32Array,
  weights: Weights,
): Promise<readonly Candidate[]> {
  const unread = candidates
    .filter(({ similarity }) => similarity === undefined)
    .sort((a, b) => b.score - a.score)
    .slice(0, ON_THE_SPOT);
  if (unread.length === 0) return candidates;
  const inputs = unread.map(({ memory, commit }) => modelInput(memory, commit));
  const vectors = await core.embedder.embed(inputs, { urgent: true }).catch((error: unknown) => {
    if (toFailure(error).code !== 'unavailable') throw error;
    return [];
  });
  return candidates.map((candidate) => {
    const vector = vectors[unread.indexOf(candidate)];
    if (!vector) return candidate;
    const similarity = dot(vector, query);
    const signals = { ...candidate.signals, meaning: similarity };
    return { ...candidate, similarity, signals, score: scoreOf(signals, weights) };
  });
}
