import { clip } from '../../../../shared/format.ts';
import { queryTerms } from '../../../../shared/terms.ts';
import type { Core } from '../../base/core/core.ts';
import type { Store } from '../../base/store/store.ts';
import { redact } from '../../text/redact.ts';
import { isFromForge } from '../memories/discussion.ts';
import { isAnswered, related, unknownTerms } from './abstain.ts';
import { foldRepeats, historyNext, withPassages, withSuccessors, withTurns } from './arrange.ts';
import { carryDiscussions, withDiscussions } from './carry.ts';
import { withDecisions } from './decisions.ts';
import { commitHits, exactHits } from './literal.ts';
import { intentOf } from './intent.ts';
import type { Found, Hit, Query } from './query.ts';
import { rank, type Ranking, type Rankings } from './rank.ts';
import type { Candidate } from './signals.ts';
import { respell } from './spelling.ts';
import { WEIGHTS, type Weights } from './weights.ts';

const QUOTED = 120;

/** Ranks memories by keywords and by meaning together. Without the model, keywords alone do. */
export async function findMemories(core: Core, query: Query): Promise<Found> {
  const { store } = core;
  // A query such as `=>` has no words, so it can only be meant literally.
  if (query.mode === 'exact' || queryTerms(query.text).length === 0)
    return { hits: carryDiscussions(store, exactHits(store, query)) };
  const ofCommit = commitHits(store, query);
  if (ofCommit.length > 0) return { hits: ofCommit };

  const weights = { ...WEIGHTS, ...query.weights };
  const text = redact(query.text);
  const ranking = await rank(core, { ...query, text }, weights);
  const hits = arrange(store, query, ranking, weights);
  const sorts = sortsOf(ranking);
  const unknown = hits.length === 0 && query.abstain && !query.typing ? unknownTerms(ranking, sorts) : [];
  if (unknown.length === 0) return { hits, note: ranking.note };

  const withNote = (note: string): string => [note, ranking.note ?? []].flat().join(' ');
  const mended = {
    ...query,
    text: respell(
      store,
      sorts.map(({ scope }) => scope),
      text,
      unknown,
    ),
  };
  const found = mended.text === text ? [] : arrange(store, mended, await rank(core, mended, weights), weights);
  if (found.length > 0) return { hits: found, note: withNote(`Searched for "${clip(mended.text, QUOTED)}" instead.`) };
  const words = clip(unknown.map(({ word }) => `"${word}"`).join(', '), QUOTED);
  const isBeside = unknown.length < ranking.terms.length / 2;
  return {
    hits,
    note: isBeside ? withNote(`No memory has ${words}. If that is beside the point, ask without it.`) : ranking.note,
  };
}

const sortsOf = (ranking: Rankings): Ranking[] =>
  [ranking, ranking.passages, ranking.turns].filter((sort) => sort !== undefined);

/** Makes one list of the candidates of each sort that holds an answer. */
function arrange(store: Store, query: Query, ranking: Rankings, weights: Weights): readonly Hit[] {
  const { scope } = ranking;
  // Half a query says too little for keywords alone to rule out an answer.
  const judged = query.abstain && (ranking.understood || !query.typing);
  const answers = (of: Ranking | undefined): Candidate[] =>
    of && (!judged || isAnswered(of, sortsOf(ranking))) ? related(of.candidates, query.abstain ?? false) : [];
  const { forge = [], tree = [] } = Object.groupBy(answers(ranking.passages), ({ memory }) =>
    isFromForge(memory) ? 'forge' : 'tree',
  );
  const written = withPassages(foldRepeats(answers(ranking), weights.repeat), tree, weights);
  const discussed = withDiscussions(store, scope, written, forge);
  const best = historyNext(withTurns(store, discussed, answers(ranking.turns), weights)).slice(0, query.limit);
  const hits = withDecisions(store, scope, best, query.text).slice(0, query.limit);
  return weights.successors ? withSuccessors(store, scope, hits, intentOf(query.text)).slice(0, query.limit) : hits;
}
