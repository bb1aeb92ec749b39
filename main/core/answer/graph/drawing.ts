import type { GraphEdge, GraphNode } from '../../../../shared/contract/evolution.ts';
import { clip, plural } from '../../../../shared/format.ts';
import type { Core } from '../../base/core/core.ts';
import { describeEvidence, linksOf, type StoredLink } from '../../records/memories/links.ts';
import { mergedInto, readOwn } from '../../records/memories/own.ts';
import { present } from '../../records/memories/present.ts';
import { memoriesByNo, readMemory } from '../../records/memories/read.ts';
import type { MemoryState } from '../../records/memories/state.ts';
import { readProject } from '../../records/projects/project.ts';
import { TECHNOLOGIES } from '../../text/technologies.ts';
import type { Member } from './membership.ts';

const EXAMPLES = 5;

/** A part of the graph, as it is put together. Each method adds a node or an edge once, and gives the node's id. */
export interface Drawing {
  readonly nodes: Map<string, GraphNode>;
  readonly edges: Map<string, GraphEdge>;
  project(id: string, weight: number): string;
  technology(tag: string, weight: number): string;
  module(project: string, folder: string, weight: number): string;
  memory(memory: MemoryState): string;
  /** An edge whose evidence is the memories that show it. */
  tie(from: string, type: 'uses' | 'contains', to: string, members: readonly Pick<Member, 'no'>[]): void;
  link(from: string, type: GraphEdge['type'], to: string, link: StoredLink): void;
}

export function createDrawing({ store }: Core): Drawing {
  const [nodes, edges] = [new Map<string, GraphNode>(), new Map<string, GraphEdge>()];
  const add = (node: GraphNode): string => {
    if (!nodes.has(node.id)) nodes.set(node.id, node);
    return node.id;
  };
  const join = (edge: GraphEdge): void =>
    void (edge.from !== edge.to && edges.set(`${edge.from} ${edge.type} ${edge.to}`, edge));
  return {
    nodes,
    edges,
    project: (id, weight) => add({ id, type: 'project', label: readProject(store, id)?.name ?? id, weight }),
    technology: (tag, weight) =>
      add({ id: `technology:${tag}`, type: 'technology', label: TECHNOLOGIES.get(tag)?.label ?? tag, weight }),
    module: (project, folder, weight) =>
      add({ id: `module:${project}:${folder}`, type: 'module', label: folder, weight }),
    memory: (memory) =>
      add({
        id: memory.id,
        type: 'memory',
        label: clip(memory.text, 80),
        weight: 1 + memory.sources.length,
        memory: present(store, memory),
      }),
    tie(from, type, to, members) {
      const examples = memoriesByNo(
        store,
        members.slice(0, EXAMPLES).map(({ no }) => no),
      );
      const commits = [...new Set(examples.flatMap(({ source }) => source.commit ?? []))];
      join({
        from,
        to,
        type,
        evidence: {
          text: `Shown by ${plural(members.length, 'memory')}.`,
          commits,
          memories: examples.map(({ id }) => id),
        },
      });
    },
    link(from, type, to, link) {
      const commits = link.evidence.commit ? [link.evidence.commit] : [];
      join({ from, to, type, evidence: { text: describeEvidence(link), commits, memories: [link.older, link.newer] } });
    },
  };
}

/** Draws what a memory replaced, caused and was reinforced by. Returns the memories at the other ends. */
export function drawLinks(core: Core, drawing: Drawing, memory: MemoryState): MemoryState[] {
  const { store, caller } = core;
  const links = [memory.id, ...mergedInto(store, memory.id)].flatMap((id) => linksOf(store, id));
  return links.flatMap((link) => {
    if (link.state !== 'applied' || link.type === 'rewrites' || link.type === 'contradicts') return [];
    // A repeat is shown as part of the first telling, but here it is a node of its own.
    const read = link.type === 'reinforces' ? readOwn : readMemory;
    const [older, newer] = [read(store, link.older), read(store, link.newer)];
    if (!older || !newer || ![older, newer].every(({ project }) => caller?.projects?.includes(project) ?? true))
      return [];
    const [from, to] = [drawing.memory(newer), drawing.memory(older)];
    if (link.type === 'caused') drawing.link(to, 'caused', from, link);
    else drawing.link(from, link.type === 'supersedes' ? 'replaced' : 'reinforces', to, link);
    return [older, newer].filter(({ id }) => id !== memory.id);
  });
}
