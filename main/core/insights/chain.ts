import type { TimelineItem } from '../../../shared/contract/insights.ts';
import { clip } from '../../../shared/format.ts';
import { readCommit } from '../commits/commit.ts';
import type { Core } from '../core.ts';
import { TECHNOLOGIES, technologiesInText } from '../extract/technologies.ts';
import { present } from '../memories/present.ts';
import { readMemory, selectMemories } from '../memories/read.ts';
import type { StoredMemory } from '../memories/state.ts';

const LONGEST_CHAIN = 12;
const LABEL_LENGTH = 48;
const REPLACED_BY = 'WHERE m.superseded_by IN (SELECT ? UNION SELECT id FROM merged WHERE survivor = ?)';

/** What a memory replaced and what replaced it, oldest first. Where several led to one, the latest stands for them. */
function chainOf({ store, caller }: Core, memory: StoredMemory): StoredMemory[] {
  const chain = [memory];
  const extend = (next: (end: StoredMemory) => StoredMemory | undefined): void => {
    for (let steps = 0; steps < LONGEST_CHAIN / 2; steps++) {
      const found = next(chain.at(-1) as StoredMemory);
      if (!found || chain.some(({ id }) => id === found.id) || caller?.projects?.includes(found.project) === false)
        return;
      chain.push(found);
    }
  };
  extend(({ id }) => selectMemories(store, REPLACED_BY, id, id).sort(newerFirst)[0]);
  chain.reverse();
  extend(({ supersededBy }) => (supersededBy ? readMemory(store, supersededBy) : undefined));
  return chain.length > 1 ? chain : [];
}

function newerFirst(a: StoredMemory, b: StoredMemory): number {
  return Date.parse(b.date) - Date.parse(a.date) || (a.id < b.id ? -1 : 1);
}

/** The one technology that a step's first sentence names and the step before it does not; else the sentence itself. */
function labelOf(step: StoredMemory, before: StoredMemory | undefined): string {
  const opening = ({ text }: StoredMemory): string => text.split(/(?<=\S{2})[.:](?:\s|$)(?![a-z])|\n/, 1)[0] ?? text;
  const old = before ? technologiesInText(opening(before)) : [];
  const fresh = [...new Set(technologiesInText(opening(step)))].filter((tag) => !old.includes(tag));
  const adopts = fresh.length === 1 && !/^(?:revert|remove|drop)/i.test(step.text);
  return (adopts && TECHNOLOGIES.get(fresh[0] as string)?.label) || clip(opening(step), LABEL_LENGTH);
}

export function memoryItem(core: Core, memory: StoredMemory): TimelineItem {
  return {
    type: 'memory',
    id: memory.id,
    date: memory.date,
    memory: present(core.store, memory),
    chain: chainOf(core, memory).map((step, place, chain) => ({
      id: step.id,
      date: step.date,
      status: step.status,
      label: labelOf(step, chain[place - 1]),
      text: step.text,
    })),
    reinforcements: memory.sources.map(({ commit = null }) => ({
      commit,
      date: (commit && readCommit(core.store, memory.project, commit)?.date) ?? null,
    })),
  };
}
