import type { Core } from '../../base/core/core.ts';
import { mapStoreForAWhile } from '../../base/store/mapping.ts';
import { isTurn } from '../memories/conversations.ts';
import { memoriesByNo } from '../memories/read.ts';
import { inContext, scopeOfTree, scopeOfTurns } from './conversations.ts';
import { commitOf } from './document.ts';
import { gaveUpWhatIsAsked, intentOf } from './intent.ts';
import { matchAll, type Match } from './match.ts';
import { meaningOf, prepareMeaning, type Meaning } from './meaning.ts';
import type { Query } from './query.ts';
import { prepareStandIns, widen, type WideTerm } from './related.ts';
import { crowding, scopeOf, type Scope } from './scope.ts';
import { expectedSimilarity, shortlistByBoth, shortlistByWords } from './shortlist.ts';
import { liveliness, priorSignals, scoreOf, type Candidate, type Signals } from './signals.ts';
import { queryTermsIn, type Term } from './terms.ts';
import { withTrueSimilarity } from './unembedded.ts';
import { countUnembedded } from './vectors/queue.ts';
import type { Weights } from './weights.ts';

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

/** So many of each sort are read and weighed word by word. Turns are short, and several make one answer. */
const SHORTLIST = { memories: 30, passages: 24, turns: 200 } as const;

interface Asked extends Pick<Ranking, 'terms' | 'scope'> {
  readonly meaning?: Meaning;
  readonly least: number;
}

function weigh(core: Core, query: Query, { terms, scope, meaning, least }: Asked, weights: Weights): Candidate[] {
  const { store } = core;
  const { text, limit, mode } = query;
  const byMeaningAlone = meaning !== undefined && mode === 'semantic';
  const count = Math.max(least, limit);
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
  const crowd = crowding(scope);
  return entries.map(({ memory, commit }, i): Candidate => {
    const match = matches[i] as Match;
    const similarity = shortlist.get(memory.no);
    const signals: Signals = {
      meaning: similarity ?? expectedSimilarity(match.words),
      inHand: Number(memory.source.files.some((file) => query.inHand?.has(file))),
      ...liveliness(memory, core.now()),
    };
    if (!byMeaningAlone) {
      for (const [name, value] of Object.entries(priorSignals(memory, commit, match, intent)))
        signals[name as keyof Signals] = crowd * value;
      signals.words = match.words;
      signals.phrase = match.phrase;
      signals.claim = Number(intent.removal && gaveUpWhatIsAsked(store, memory, intent));
    }
    return { ...match, memory, commit, similarity, signals, score: scoreOf(signals, weights) };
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
    waiting > 0
      ? `Search by meaning is still being prepared: ${waiting} memories and passages are not embedded yet.`
      : undefined;
  const note = typeof answer === 'string' ? `Searched by keyword only. ${answer}` : partly;
  const score = ({ scope, plain }: typeof memories, least: number): Ranking => {
    const terms = store.read(() => widen(store, scope, plain, meaning, weights.related));
    const candidates = store.read(() => weigh(core, query, { terms, scope, meaning, least }, weights));
    return {
      candidates,
      terms,
      scope,
      note,
      vector: meaning?.vector,
      understood: meaning !== undefined && waiting < scope.has.length / 5,
    };
  };
  const own = score(memories, SHORTLIST.memories * (waiting > 0 ? 2 : 1));
  const others = {
    passages: passages && score(passages, SHORTLIST.passages),
    turns: turns && score(turns, SHORTLIST.turns),
  };
  if (!meaning || waiting === 0) return { ...own, ...others };
  return { ...own, ...others, candidates: await withTrueSimilarity(core, own.candidates, meaning.vector, weights) };
}
