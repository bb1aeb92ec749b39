import type { Store } from '../../base/store/store.ts';
import { keywordsOf, termsOf } from '../../text/words.ts';
import { selectMemories } from '../memories/query.ts';
import { isContextOf } from '../memories/repeats.ts';
import type { StoredMemory } from '../memories/state.ts';
import type { Hit } from './query.ts';
import type { Scope } from './scope.ts';

/** The memory that has the decision of a part's record, with its context. */
function decisionOf(store: Store, { project, status, source }: StoredMemory): StoredMemory | undefined {
  const parts = selectMemories(store, { projects: [project], source: ['document'], status, path: source.path });
  return parts.find((one) => one.kind !== 'fact' && parts.some((other) => isContextOf(other, one)));
}

/**
 * Every part of a decision record bears its title, so each matches a query for its subject. The decision then stands for
 * the record, unless the part has more of the query's words.
 */
export function withDecisions(store: Store, scope: Scope, hits: readonly Hit[], query: string): Hit[] {
  const asked = [...keywordsOf(query).keys()];
  const covered = ({ text }: StoredMemory): number => {
    const terms = termsOf(text);
    return asked.filter((term) => terms.has(term)).length;
  };
  const decisions = new Map<string, StoredMemory | undefined>();
  const ordered = new Map<string, Hit>();
  for (const hit of hits) {
    const { memory } = hit;
    const isPart = memory.source.type === 'document' && !memory.passage;
    const record = `${memory.project} ${memory.status} ${memory.source.path}`;
    if (isPart && !decisions.has(record)) decisions.set(record, decisionOf(store, memory));
    const decision = isPart ? decisions.get(record) : undefined;
    const leads =
      decision && scope.has[decision.no] === 1 && covered(decision) >= Math.max(covered(memory), asked.length / 2);
    if (leads && !ordered.has(decision.id))
      ordered.set(decision.id, {
        ...(hits.find((other) => other.memory.id === decision.id) ?? { memory: decision }),
        score: hit.score,
      });
    if (!ordered.has(memory.id) && !(leads && isContextOf(memory, decision))) ordered.set(memory.id, hit);
  }
  return [...ordered.values()];
}
