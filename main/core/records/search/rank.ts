import type { Core } from '../../base/core/core.ts';
import { mapStoreForAWhile } from '../../base/store/mapping.ts';
import type { CommitRecord } from '../commits/commit.ts';
import { isTurn } from '../memories/conversations.ts';
import { memoriesByNo } from '../memories/read.ts';
import type { StoredMemory } from '../memories/state.ts';
import { inContext, scopeOfTree, scopeOfTurns } from './conversations.ts';
import { commitOf } from './document.ts';
import { matchAll, type Match } from './match.ts';
import { meaningOf, prepareMeaning, type Meaning } from './meaning.ts';
import { gaveUpWhatIsAsked, intentOf, liveliness, prior } from './priors.ts';
import type { Query } from './query.ts';
import { prepareStandIns, widen, type WideTerm } from './related.ts';
import { crowding, scopeOf, type Scope } from './scope.ts';
import { expectedSimilarity, shortlistByBoth, shortlistByWords } from './shortlist.ts';
import { queryTermsIn, type Term } from './terms.ts';
import { countUnembedded } from './vectors/queue.ts';
import type { Weights } from './weights.ts';

export interface Candidate extends Match {
  readonly memory: StoredMemory;
  readonly commit?: CommitRecord;
  readonly similarity?: number;
  readonly score: number;
}

export interface Ranking {
  readonly candidates: readonly Candidate[];
  readonly terms: readonly WideTerm[];
  readonly scope: Scope;
  /** Whether the model took part and knows most of the memories. */
  readonly understood: boolean;
  readonly note?: string;
  /** The query's, where the model took part. */
  readonly vector?: Float32Array;
}

/** So many memories are read and weighed word by word. */
const SHORTLIST = 60;
/** Turns are short, and several make one answer. */
const TURNS = 200;

interface Asked extends Pick<Ranking, 'terms' | 'scope'> {
  readonly meaning?: Meaning;
}

function weigh(core: Core, query: Query, { terms, scope, meaning }: Asked, weights: Weights): Candidate[] {
  const { store } = core;
  const { text, limit, mode } = query;
  const byMeaningAlone = meaning !== undefined && mode === 'semantic';
  const count = Math.max(SHORTLIST, limit);
  const shortlist = meaning
    ? shortlistByBoth(store, scope, byMeaningAlone ? [] : terms, meaning.vector, count, query.rescored)
    : shortlistByWords(store, scope, terms, count);
  const entries = memoriesByNo(store, [...shortlist.keys()]).map((memory) => ({
    memory,
    commit: commitOf(store, memory),
  }));
  const alone = matchAll(entries, terms, weights);
  const turns = entries.flatMap(({ memory }) => (isTurn(memory) ? memory.no : []));
  const matches = turns.length > 0 ? inContext(store, turns, alone, terms) : alone;
  const intent = intentOf(text);
  return entries.map(({ memory, commit }, i): Candidate => {
    const match = matches[i] as Match;
    const similarity = shortlist.get(memory.no);
    const closeness = weights.meaning * (similarity ?? expectedSimilarity(match.words));
    const wording = weights.words * match.words;
    const answers = intent.removal && gaveUpWhatIsAsked(store, memory, intent);
    const likelihood =
      crowding(scope) * prior(memory, commit, match.length, intent, weights) + weights.claim * Number(answers);
    const nudge = weights.inHand * Number(memory.source.files.some((file) => query.inHand?.has(file)));
    const score =
      closeness + nudge + (byMeaningAlone ? 0 : wording + likelihood) + liveliness(memory, core.now(), weights);
    return { ...match, memory, commit, similarity, score };
  });
}

/** Memories and passages are scored apart, so that neither sort can crowd the other out of the shortlist. */
export interface Rankings extends Ranking {
  /** Absent unless the query asks for passages and there are some. */
  readonly passages?: Ranking;
  /** The same for the turns of conversations. */
  readonly turns?: Ranking;
}

/** Scores the memories that could answer a query. Its text has been redacted. */
export async function rank(core: Core, query: Query, weights: Weights): Promise<Rankings> {
  const { store } = core;
  const { text, filter, mode, typing } = query;
  const trouble = mode === 'keyword' ? undefined : await prepareMeaning(core, mode === 'semantic');
  const asking = mode === 'keyword' || trouble !== undefined ? undefined : meaningOf(core, text);
  // The request is on its way once this has passed, and the model process works while the index is read.
  await Promise.race([asking, new Promise(setImmediate)]);
  if (asking) mapStoreForAWhile(store);
  const lookUp = (scope: Scope): { scope: Scope; plain: Term[] } => {
    const plain = queryTermsIn(store, scope, text, typing);
    if (asking) store.read(() => prepareStandIns(store, plain));
    return { scope, plain };
  };
  const [ofTree, ofTurns] = query.passages ? [scopeOfTree(store, filter), scopeOfTurns(store, filter)] : [];
  const memories = lookUp(scopeOf(store, filter));
  const [passages, turns] = [ofTree, ofTurns].map((scope) => (scope?.size ? lookUp(scope) : undefined));
  const answer = (await asking) ?? trouble;
  const meaning = typeof answer === 'object' ? answer : undefined;

  const waiting = meaning ? countUnembedded(store) : 0;
  const partly =
    waiting > 0 ? `${waiting} memories are not embedded yet, and were searched by keyword only.` : undefined;
  const note = typeof answer === 'string' ? `Searched by keyword only. ${answer}` : partly;
  const score = ({ scope, plain }: typeof memories, limit = query.limit): Ranking => {
    const terms = store.read(() => widen(store, scope, plain, meaning, weights.related));
    const candidates = store.read(() => weigh(core, { ...query, limit }, { terms, scope, meaning }, weights));
    return {
      candidates,
      terms,
      scope,
      note,
      vector: meaning?.vector,
      understood: meaning !== undefined && waiting < scope.has.length / 5,
    };
  };
  return { ...score(memories), passages: passages && score(passages), turns: turns && score(turns, TURNS) };
}
