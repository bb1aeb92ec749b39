import type { Store } from '../../base/store/store.ts';
import { carrying, hostsOf, isFromForge, withThread } from '../memories/discussion.ts';
import { passagesOfPart } from '../memories/passages.ts';
import type { StoredMemory } from '../memories/state.ts';
import type { Hit } from './query.ts';
import type { Scope } from './scope.ts';

/** So many matching passages are shown with one memory. */
const CARRIED = 2;

/**
 * Makes each change one result. A passage of a forge goes into the memory of its commit, which takes its place if that
 * is the better one. A pull request that has no such memory is stood for by its best passage. `ranked` is best first.
 */
export function carryDiscussions<T extends { readonly memory: StoredMemory }>(store: Store, ranked: readonly T[]): T[] {
  if (!ranked.some(({ memory }) => isFromForge(memory))) return [...ranked];
  const results = new Map<string, { result: T; carried: number }>();
  for (const entry of ranked) {
    const { memory } = entry;
    if (!isFromForge(memory)) {
      if (!results.has(memory.id)) results.set(memory.id, { result: entry, carried: 0 });
      continue;
    }
    const hosts = hostsOf(store, memory);
    const host = hosts.find(({ id }) => results.has(id)) ?? hosts[0];
    const key = host?.id ?? `${memory.project} ${memory.passage}`;
    const known = results.get(key);
    if (!known && !host) {
      results.set(key, { result: { ...entry, memory: withItsRefusal(store, memory) }, carried: 1 });
      continue;
    }
    const { result, carried } = known ?? { result: { ...entry, memory: host as StoredMemory }, carried: 0 };
    const more = carried < CARRIED ? withThread(store, memory).filter(({ id }) => id !== result.memory.id) : [];
    results.set(key, { result: { ...result, memory: carrying(result.memory, more) }, carried: carried + 1 });
  }
  return [...results.values()].map(({ result }) => result);
}

/** A proposal that was turned down is never shown without that. */
function withItsRefusal(store: Store, passage: StoredMemory): StoredMemory {
  const refusal = passagesOfPart(store, passage.project, passage.passage ?? '').find(({ kind }) => kind === 'rejected');
  return refusal && refusal.id !== passage.id ? carrying(refusal, [passage]) : passage;
}

/** Puts the passages of forges among the other hits, each with its change. The filter holds for that change too. */
export function withDiscussions(
  store: Store,
  scope: Scope,
  hits: readonly Hit[],
  passages: readonly Hit[],
): readonly Hit[] {
  if (passages.length === 0) return hits;
  const least = Math.max(...[...hits, ...passages].map(({ score }) => score)) / 2;
  const good = passages.flatMap(({ memory, score, similarity }) =>
    score >= least ? { memory, score, similarity } : [],
  );
  const ranked = [...hits, ...good].sort((a, b) => b.score - a.score);
  return carryDiscussions(store, ranked).filter(({ memory }) => memory.passage ?? scope.has[memory.no] === 1);
}
