import type { Store } from '../../base/store/store.ts';
import { parseTitle } from '../../text/title.ts';
import { isTurn } from '../memories/conversations.ts';
import { isFromForge } from '../memories/discussion.ts';
import { readMemory } from '../memories/read.ts';
import { quotesTheSame } from '../memories/repeats.ts';
import type { StoredMemory } from '../memories/state.ts';
import { titleOfMemory } from '../memories/wording.ts';
import { mattersOf } from './matter.ts';
import { gaveUpWhatIsAsked, takesOut, type QueryIntent } from './intent.ts';
import type { Hit } from './query.ts';
import type { Candidate } from './signals.ts';
import type { Scope } from './scope.ts';
import type { Weights } from './weights.ts';

const PASSAGES = 20;
const MATTERS = 5;
const LEADING = 3;
const FOR_HISTORY = 2;

const byScore = (a: Hit, b: Hit): number => b.score - a.score || a.memory.id.localeCompare(b.memory.id);
const isOfTree = (memory: StoredMemory): boolean => Boolean(memory.passage) && !isTurn(memory) && !isFromForge(memory);
const isMerge = ({ commit }: Candidate): boolean => (commit?.parents.length ?? 0) > 1;
const keyOf = ({ memory }: Candidate): string =>
  `${memory.project} ${parseTitle(titleOfMemory(memory)).words.toLowerCase().replace(/\W+/g, '')}`;

/** Best first. A merge that repeats its commit's title is left out, and a commit's further memories step back. */
export function foldRepeats(candidates: readonly Candidate[], penalty: number): Hit[] {
  const titles = new Set(candidates.filter((candidate) => !isMerge(candidate)).map(keyOf));
  const commits = new Set<string | undefined>();
  return candidates
    .filter((candidate) => !(penalty > 0 && isMerge(candidate) && titles.has(keyOf(candidate))))
    .sort(byScore)
    .map(({ memory, score, similarity }) => {
      const repeats = memory.source.commit !== undefined && commits.has(memory.source.commit);
      commits.add(memory.source.commit);
      return { memory, similarity, score: score - (repeats ? penalty : 0) };
    })
    .sort(byScore);
}

/**
 * Puts passages among the memories. Each further passage steps back, since a tree says much of its main subjects. Of a
 * passage and a memory that quote the same words only the better stays.
 */
export function withPassages(hits: readonly Hit[], passages: readonly Candidate[], weights: Weights): readonly Hit[] {
  if (passages.length === 0) return hits;
  const least = Math.max(...[...hits, ...passages].map(({ score }) => score)) / 2;
  const stepped = passages
    .filter(({ score }) => score >= least)
    .sort(byScore)
    .slice(0, Math.max(hits.length, PASSAGES))
    .map(({ memory, score, similarity }, place) => ({
      memory,
      similarity,
      score: score - weights.further * Math.min(place, 3),
    }));
  const kept: Hit[] = [];
  for (const hit of [...hits, ...stepped].sort(byScore)) {
    const { memory } = hit;
    const isRepeat = ({ memory: other }: Hit): boolean =>
      (Boolean(memory.passage ?? other.passage) && quotesTheSame(memory, other)) ||
      (other.passage !== undefined && memory.kind === 'change' && memory.source.commit === other.source.commit);
    if (!kept.slice(0, PASSAGES).some(isRepeat)) kept.push(hit);
  }
  return kept;
}

/** A passage of the tree that is the answer is nearly always among the first three, so the next places go to the others. */
export function historyNext(hits: readonly Hit[]): Hit[] {
  const next = hits
    .slice(LEADING)
    .filter(({ memory }) => !isOfTree(memory))
    .slice(0, FOR_HISTORY);
  return [...new Set([...hits.slice(0, LEADING), ...next, ...hits])];
}

/** Puts what was said in conversations among the rest, once for each matter. */
export function withTurns(
  store: Store,
  hits: readonly Hit[],
  turns: readonly Candidate[],
  weights: Weights,
): readonly Hit[] {
  if (turns.length === 0) return hits;
  const matters = mattersOf(store, turns.toSorted(byScore), MATTERS).map(({ memory, score, similarity }, place) => ({
    memory,
    similarity,
    score: score - weights.further * place,
  }));
  return [...hits, ...matters].sort(byScore);
}

/**
 * Puts what holds now with each superseded memory, unless it is ahead already or the filter leaves it out. The
 * decision in force leads where it gives a reason. Where the query asks why something went, what took it out leads.
 */
export function withSuccessors(store: Store, scope: Scope, hits: readonly Hit[], intent: QueryIntent): Hit[] {
  const found = new Map(hits.map((hit) => [hit.memory.id, hit]));
  const ordered = new Map<string, Hit>();
  for (const first of hits) {
    const chain: Hit[] = [];
    for (let hit: Hit | undefined = first; hit && !ordered.has(hit.memory.id);) {
      if (chain.some(({ memory }) => memory.id === hit?.memory.id)) break;
      chain.push(hit);
      const next: Hit['memory'] | undefined = hit.memory.supersededBy
        ? readMemory(store, hit.memory.supersededBy)
        : undefined;
      hit = next && scope.has[next.no] === 1 ? { memory: next, ...found.get(next.id), score: first.score } : undefined;
    }
    const isTheAnswer = intent.removal && gaveUpWhatIsAsked(store, first.memory, intent);
    if (intent.removal && !isTheAnswer && !takesOut(first.memory)) chain.unshift(...chain.splice(1, 1));
    else if (!isTheAnswer && chain.at(-1)?.memory.reason) chain.unshift(...chain.splice(-1));
    for (const hit of chain) ordered.set(hit.memory.id, hit);
  }
  return [...ordered.values()];
}
