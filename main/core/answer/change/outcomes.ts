import type { Store } from '../../base/store/store.ts';
import { claimsOf } from '../../records/claims/claims.ts';
import { readMemory } from '../../records/memories/read.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { soundsLikeFix } from '../../text/cues.ts';
import { isRevert } from '../../text/title.ts';

/** How a past change ended. */
export interface Outcome {
  readonly memory: StoredMemory;
  readonly ending: 'reverted' | 'fixed' | 'replaced' | 'stood';
  readonly by?: StoredMemory;
}

export const QUICK_DAYS = 7;
const LOSSES = { reverted: 1, fixed: 0.5, replaced: 0, stood: 0 } as const;

export function outcomeOf(store: Store, memory: StoredMemory, next?: StoredMemory): Outcome {
  const by = memory.supersededBy ? readMemory(store, memory.supersededBy) : undefined;
  if (by && (isRevert(by.title ?? '') || claimsOf(store, by.id).some(({ how }) => how === 'reverted')))
    return { memory, ending: 'reverted', by };
  const gap = next ? Date.parse(next.date) - Date.parse(memory.date) : Infinity;
  if (next && gap < QUICK_DAYS * 86_400_000 && !next.noise && soundsLikeFix(next.title ?? ''))
    return { memory, ending: 'fixed', by: next };
  return by ? { memory, ending: 'replaced', by } : { memory, ending: 'stood' };
}

/** The outcomes of the changes to one file, which come newest first. A quick fix is its next change, if that is one. */
export const outcomesOf = (store: Store, past: readonly StoredMemory[]): Outcome[] =>
  past.map((memory, i) => outcomeOf(store, memory, past[i - 1]));

/** The mean loss of the worst tenth, from 0 to 1. */
export function tailLoss(outcomes: readonly Pick<Outcome, 'ending'>[]): number {
  const worst = outcomes
    .map(({ ending }): number => LOSSES[ending])
    .sort((a, b) => b - a)
    .slice(0, Math.ceil(outcomes.length / 10));
  return worst.reduce((sum, loss) => sum + loss, 0) / Math.max(worst.length, 1);
}
