import type { Store } from '../../base/store/store.ts';
import { speaksOfRemoval } from '../../text/choices.ts';
import { subjectTerms } from '../../text/naming.ts';
import { overlap, termsOf } from '../../text/words.ts';
import { standingClaims } from '../claims/claims.ts';
import type { MemoryState } from '../memories/state.ts';
import { titleOfMemory } from '../memories/wording.ts';

/** What sort of answer the wording of a query asks for. */
export interface QueryIntent {
  readonly why: boolean;
  readonly removal: boolean;
  /** It asks what happened, and not how things are. */
  readonly past: boolean;
  readonly documentation: boolean;
  readonly terms: ReadonlySet<string>;
}
const ABOUT_DOCUMENTATION = /\b(?:docs?|document\w*|readme|tutorial|guide|changelog|faq|examples?)\b/i;

export function intentOf(query: string): QueryIntent {
  return {
    why: /\b(?:why|reason|how come)\b/i.test(query),
    removal: speaksOfRemoval(query),
    past: /\b(?:did|was|were|when|used to|no longer|any ?more)\b/i.test(query),
    documentation: ABOUT_DOCUMENTATION.test(query),
    terms: termsOf(query),
  };
}

export const takesOut = (memory: MemoryState): boolean =>
  memory.kind === 'rejected' || speaksOfRemoval(titleOfMemory(memory));

/** Whether its diff gave up the very thing that the query names. */
export function gaveUpWhatIsAsked(store: Store, memory: MemoryState, { terms }: QueryIntent): boolean {
  return standingClaims(store, memory.id).some(({ what, dependency }) =>
    [what, dependency ?? ''].map(subjectTerms).some((named) => named.size > 0 && overlap(named, terms, 'first') === 1),
  );
}
