import { day } from '../../../../shared/format.ts';
import type { Store } from '../../base/store/store.ts';
import { isUsers } from '../../records/memories/conversations.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { laterAmendment, mattersOf } from '../../records/search/matter.ts';
import { centroid, dot } from '../../records/search/vectors/vectors.ts';
import { continues, settles } from '../../text/dialogue.ts';
import type { Pick } from './pack.ts';

const WEIGHED = 16;
const MOST = 4;
/** On the scale of a search's score. */
const FIT = {
  /** Against a request that was simply carried out, which says only that the work was done before. */
  errand: 0.25,
  /** How far behind the best matter another may be. */
  margin: 0.25,
} as const;
/** A matter as a whole can be this close to a task when none of its turns is. */
const CLOSE_TOGETHER = 0.33;

interface Found extends Pick {
  readonly fit: number;
  /** Whether the turn in itself is close enough to the task. */
  readonly isClose: boolean;
}

/** A request that was simply carried out. */
function isErrand(turns: readonly StoredMemory[]): boolean {
  const said = turns.filter(isUsers);
  return said.length <= 2 && !said.some(({ text }, i) => settles(text) || (i > 0 && continues(text)));
}

/** The matters that some turns belong to, the best first. Each is judged by the meaning of all its turns together. */
export function bestMatters(store: Store, found: readonly Found[], task: Float32Array | undefined): Found[] {
  const likeness = (turns: readonly StoredMemory[]): number => {
    const vector =
      task &&
      centroid(
        store,
        turns.map(({ no }) => no),
      );
    return vector ? dot(task, vector) : 0;
  };
  const matters = mattersOf(
    store,
    found.toSorted((a, b) => b.fit - a.fit),
    WEIGHED,
  )
    .flatMap((matter) => {
      const together = likeness(matter.turns);

      const fit =
        matter.fit + Math.max(together - likeness([matter.memory]), 0) - FIT.errand * Number(isErrand(matter.turns));
      return matter.isClose || together >= CLOSE_TOGETHER ? { ...matter, fit } : [];
    })
    .sort((a, b) => b.fit - a.fit);
  const best = matters.find(({ turns }) => !isErrand(turns)) ?? matters[0];
  return matters.filter(({ fit }) => fit >= (best?.fit ?? 0) - FIT.margin).slice(0, MOST);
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
