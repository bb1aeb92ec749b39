import { day } from '../../../../shared/format.ts';
import type { Store } from '../../base/store/store.ts';
import { laterAmendment, mattersOf } from '../../records/search/matter.ts';
import type { Pick } from './pack.ts';

/** Each is long, and a packet has room for about two. */
const MOST = 2;
/** How far behind the best matter another may be. */
const MARGIN = 0.15;

/** The matters that some turns belong to, the best first. */
export function bestMatters<T extends Pick & { readonly fit: number }>(store: Store, turns: readonly T[]): T[] {
  const ranked = turns.toSorted((a, b) => b.fit - a.fit);
  return mattersOf(
    store,
    ranked.filter(({ fit }) => fit >= (ranked[0]?.fit ?? 0) - MARGIN),
    MOST,
  );
}

/** What a later conversation changed goes first, so that a small budget never holds the earlier rule alone. */
export function withAmendments(store: Store, picks: readonly Pick[]): Pick[] {
  return picks.flatMap((pick) => {
    const later = pick.memory.source.type === 'conversation' ? laterAmendment(store, pick.memory) : undefined;
    if (!later) return pick;
    const known = picks.find(
      ({ memory }) => memory.passage === later.passage && memory.text.includes(later.source.quote),
    );
    const memory = known?.memory ?? later;
    return [
      { memory, why: `Comes back to what was said on ${day(pick.memory.date)}, and wins where they differ.` },
      { ...pick, why: `${pick.why} The user came back to this later, in ${memory.id}.`, section: 'conversations' },
    ];
  });
}
