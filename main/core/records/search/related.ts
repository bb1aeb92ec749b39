import { memo } from '../../base/store/memo.ts';
import type { Store } from '../../base/store/store.ts';
import type { Meaning } from './meaning.ts';
import { matching, rarity, type Scope } from './scope.ts';
import { rarest, type Term } from './terms.ts';
import { dot } from './vectors/vectors.ts';
import { relatedWords, wordVector, type RelatedWord } from './vocabulary.ts';

/** A stored word that may stand in for one of the query's: `directory` for `folder`. */
export interface StandIn {
  readonly stem: string;
  /** The part of the term's weight that it earns. */
  readonly credit: number;
  /** The memories in scope that have it. Only the closest few are looked up. */
  readonly postings: readonly number[];
}

export interface WideTerm extends Term {
  readonly standIns: readonly StandIn[];
  /** High for a word that the query is about, that the memories hardly use, and that nothing in them resembles. */
  readonly foreign: number;
}

const WIDENED = 8;
/** Unrelated words are about this similar. */
const CHANCE = 0.3;
const LOOKED_UP = 4;
const FOUND = 2;
/** So common a word would bring in half of the memories for next to nothing. */
const LEAST_RARITY = 2.5;

function relatedTo(store: Store, stem: string, vector: Float32Array): RelatedWord[] {
  return memo(store, `related ${stem}`, () => relatedWords(store, vector));
}

/** Does the part of `widen` that needs no answer from the model. */
export function prepareStandIns(store: Store, terms: readonly Term[]): void {
  for (const { stem } of rarest(terms, WIDENED)) {
    const vector = wordVector(store, stem);
    if (vector) relatedTo(store, stem, vector);
  }
}

/** Gives the query's rarest words their stand-ins from the stored vocabulary. */
export function widen(
  store: Store,
  scope: Scope,
  terms: readonly Term[],
  meaning: Meaning | undefined,
  trust: number,
): WideTerm[] {
  const chosen = new Set(
    rarest(
      terms.filter(({ stem }) => meaning?.words.has(stem)),
      WIDENED,
    ),
  );
  return terms.map((term) => {
    const vector = meaning?.words.get(term.stem);
    if (!meaning || !vector || !chosen.has(term)) return { ...term, standIns: [], foreign: 0 };
    const related = relatedTo(store, term.stem, vector).filter(
      ({ stem, similarity }) => stem !== term.stem && similarity > CHANCE,
    );
    const present: number[] = [];
    const standIns = related.map(({ word, stem, similarity, share }, place): StandIn => {
      const own = rarity(scope, share * scope.size);
      const common = own < LEAST_RARITY && scope.size > 1000;
      const lookUp = place < LOOKED_UP && present.length < FOUND && !common;
      const postings = lookUp ? matching(store, scope, `"${word}"`) : [];
      if (postings.length > 0 || common) present.push(similarity);
      const likeness = Math.min((trust * (similarity - CHANCE)) / (1 - CHANCE), 1);
      const worth = Math.min((postings.length > 0 ? rarity(scope, postings.length) : own) / term.weight, 1);
      return { stem, credit: likeness * worth, postings };
    });
    const closest = present[0] ?? related[LOOKED_UP]?.similarity ?? CHANCE;
    const foreign = (Math.max(dot(vector, meaning.vector), 0) * (1 - closest)) / (1 + term.postings.length / 2);
    return { ...term, standIns: standIns.sort((a, b) => b.credit - a.credit), foreign };
  });
}
