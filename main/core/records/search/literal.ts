import type { Store } from '../../base/store/store.ts';
import { selectMemories } from '../memories/query.ts';
import type { StoredMemory } from '../memories/state.ts';
import type { Hit, Query } from './query.ts';

const asHits = (memories: readonly StoredMemory[]): Hit[] => memories.map((memory) => ({ memory, score: 1 }));

/** The memories whose text or quote holds the query as it is, in any letter case. */
export function exactHits(store: Store, { filter, text, limit, passages }: Query): Hit[] {
  const holding = (passages: boolean): StoredMemory[] =>
    selectMemories(store, { ...filter, passages, containing: text }, { limit });
  const memories = holding(false);
  return asHits([...memories, ...(passages && memories.length < limit ? holding(true) : [])].slice(0, limit));
}

/** The memories of a commit, when the query is its id. */
export function commitHits(store: Store, { filter, text, limit }: Query): Hit[] {
  const commit = text.trim().toLowerCase();
  return /^[0-9a-f]{7,64}$/.test(commit) ? asHits(selectMemories(store, { ...filter, commit }, { limit })) : [];
}
