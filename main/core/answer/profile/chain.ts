import type { TimelineItem } from '../../../../shared/contract/insights.ts';
import { clip } from '../../../../shared/format.ts';
import type { Core } from '../../base/core/core.ts';
import { readCommit } from '../../records/commits/read.ts';
import { linksOf } from '../../records/memories/links.ts';
import { present } from '../../records/memories/present.ts';
import { readMemory, replacedBy } from '../../records/memories/read.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { technologiesInText, technologyOfDependency } from '../../text/technologies.ts';
import { technologyName } from './vocabulary.ts';

const LONGEST_CHAIN = 12;
const LABEL_LENGTH = 48;
const ADOPTS = /^(?:we )?(?:use|keep|store|put|move|switch|migrate|port|replace|adopt|choose|cache)/i;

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
  extend(({ id }) => replacedBy(store, id).sort(newerFirst)[0]);
  chain.reverse();
  extend(({ supersededBy }) => (supersededBy ? readMemory(store, supersededBy) : undefined));
  return chain.length > 1 ? chain : [];
}

function newerFirst(a: StoredMemory, b: StoredMemory): number {
  return Date.parse(b.date) - Date.parse(a.date) || (a.id < b.id ? -1 : 1);
}

/** The first sentence, without a scope such as `deps:`. */
function openingOf({ text }: StoredMemory): string {
  const [sentence = text] = text
    .replace(/^[\w./-]{1,30}(?: [\w./-]{1,30})?: /, '')
    .split(/[.:](?:\s|$)(?![a-z])|\n/, 1);
  return sentence;
}

/** A package stands for its technology only where another took its place: without `serde_derive`, Serde is still there. */
function packageLabel(name: string, counterpart: string | undefined): string {
  const [own, other] = [technologyOfDependency(name), counterpart && technologyOfDependency(counterpart)];
  return own && (own === name.toLowerCase() || (other && other !== own)) ? technologyName(own) : name;
}

/** A few words for a step: the dependency that was swapped, the technology that it alone brings in, or its sentence. */
function labelOf({ store }: Core, step: StoredMemory, before: StoredMemory | undefined): string {
  const links = linksOf(store, step.id).filter(({ type, state }) => type === 'supersedes' && state === 'applied');
  const into = links.find(({ older }) => older === before?.id);
  const out = links.find(({ older }) => older === step.id);
  if (into?.rule === 'revert') return 'Reverted';
  if (into?.evidence.substitute) return packageLabel(into.evidence.substitute, into.evidence.dependency);
  if (out?.evidence.dependency) return packageLabel(out.evidence.dependency, out.evidence.substitute);
  const opening = openingOf(step);
  const old = before ? technologiesInText(openingOf(before)) : [];
  const [fresh, ...others] = new Set(technologiesInText(opening).filter((tag) => !old.includes(tag)));
  const adopts = fresh && step.tags.includes(fresh) && others.length === 0 && ADOPTS.test(opening);
  return adopts ? technologyName(fresh) : clip(opening, LABEL_LENGTH);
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
      label: labelOf(core, step, chain[place - 1]),
      text: step.text,
    })),
    reinforcements: memory.sources.map(({ commit = null }) => ({
      commit,
      date: (commit && readCommit(core.store, memory.project, commit)?.date) ?? null,
    })),
  };
}
