import { queryTerms } from '../../../../shared/terms.ts';
import type { Core } from '../../base/core/core.ts';
import { redact } from '../../text/redact.ts';
import { isAnswered, related } from './abstain.ts';
import { foldRepeats, withSuccessors } from './arrange.ts';
import { commitHits, exactHits } from './literal.ts';
import { intentOf } from './priors.ts';
import type { Found, Query } from './query.ts';
import { rank } from './rank.ts';
import { WEIGHTS } from './weights.ts';

/** Ranks memories by keywords and by meaning together. Without the model, keywords alone do. */
export async function findMemories(core: Core, query: Query): Promise<Found> {
  const { store } = core;
  // A query such as `=>` has no words, so it can only be meant literally.
  if (query.mode === 'exact' || queryTerms(query.text).length === 0) return { hits: exactHits(store, query) };
  const ofCommit = commitHits(store, query);
  if (ofCommit.length > 0) return { hits: ofCommit };

  const weights = { ...WEIGHTS, ...query.weights };
  const ranking = await rank(core, { ...query, text: redact(query.text) }, weights);
  const { candidates, scope, note } = ranking;
  // Half a query says too little for keywords alone to rule out an answer.
  const judged = query.abstain && (ranking.understood || !query.typing);
  if (judged && !isAnswered(ranking)) return { hits: [], note };
  const hits = foldRepeats(related(candidates, query.abstain ?? false), weights.repeat).slice(0, query.limit);
  return {
    hits: weights.successors ? withSuccessors(store, scope, hits, intentOf(query.text)).slice(0, query.limit) : hits,
    note,
  };
}
