import type { ReactNode } from 'react';
import type { GraphEdge, GraphNode } from '../../shared/contract/evolution.ts';
import { plural } from '../../shared/format.ts';
import { href, useRoute } from '../data/route.ts';
import { capital, dayName, kindName } from '../data/words.ts';
import { Highlight } from '../ui/highlight.tsx';
import { labelOf, NodeIcon, type Graph } from './canvas.tsx';

export interface PictureProps {
  readonly graph: Graph;
  /** The technologies that the timeline can filter by. */
  readonly tags: readonly string[];
}

/** How each edge reads from its start, and from its end. */
const READINGS: Readonly<Record<GraphEdge['type'], readonly [string, string]>> = {
  replaced: ['Replaced', 'Replaced by'],
  caused: ['Caused', 'Caused by'],
  reinforces: ['Reinforces', 'Reinforced by'],
  uses: ['Uses', 'Used by'],
  contains: ['Contains', 'Part of'],
};

function destination(
  { type, id, label }: GraphNode,
  tags: readonly string[],
  project?: string,
): readonly [string, string] | undefined {
  if (type === 'memory') return ['Open the memory', href(`memory/${id}`)];
  if (type === 'module') return undefined;
  const technology = id.replace('technology:', '');
  // A swapped dependency is a node even when no memory has it as a tag.
  const filter =
    type === 'project' ? { project: label } : tags.includes(technology) ? { technology } : { topic: label };
  return ['Show in the timeline', href('timeline', { project, ...filter })];
}

/** Where a memory uses or is part of something, it is its own evidence, so there is none to quote. */
function noteOf(type: string, focus: GraphNode, { memory }: GraphNode): string | undefined {
  if (type !== 'uses' && type !== 'contains') return undefined;
  return memory ? `${memory.project} · ${dayName(memory.date)}` : focus.memory && '';
}

/** The focus, and the evidence for each line that touches it. */
export function Details({ graph: { nodes, edges, focus }, tags }: PictureProps): ReactNode {
  const { project } = useRoute().params;
  const node = nodes.find(({ id }) => id === focus);
  if (!node) return null;
  const link = destination(node, tags, project);
  const groups = Object.entries(READINGS).flatMap(([type, readings]) =>
    (['from', 'to'] as const).map((end, side) => ({
      title: readings[side],
      others: edges
        .filter((edge) => edge.type === type && edge[end] === focus)
        .flatMap(({ from, to, evidence }) =>
          nodes.filter(({ id }) => id === (side ? from : to)).map((other) => ({ other, evidence, type })),
        ),
    })),
  );
  return (
    <aside className="graph-details" aria-label="Connections" key={focus}>
      <p className="muted row-note">
        {node.memory
          ? `${kindName(node.memory)} · ${node.memory.project}`
          : `${capital(node.type)} · ${plural(node.weight, 'memory')}`}
      </p>
      <h2 className={`${node.type} clamp`}>
        <Highlight text={node.memory?.text ?? node.label} />
      </h2>
      {link && (
        <a className="button" href={link[1]}>
          {link[0]}
        </a>
      )}
      {groups.map(
        ({ title, others }) =>
          others.length > 0 && (
            <div key={title}>
              <h3 className="muted">{title}</h3>
              {others.map(({ other, evidence, type }) => (
                <a key={other.id} className="neighbour" href={href('graph', { project, focus: other.id })}>
                  <NodeIcon node={other} />
                  <span className="clamp">
                    {other.memory ? <Highlight text={other.memory.text} /> : labelOf(other)}
                  </span>
                  <small className="muted clamp">
                    <Highlight text={noteOf(type, node, other) ?? evidence.text} />
                  </small>
                </a>
              ))}
            </div>
          ),
      )}
    </aside>
  );
}
