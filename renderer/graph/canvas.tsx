import { Blocks, Folder, FolderGit2 } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import type { GraphNode } from '../../shared/contract/evolution.ts';
import type { Output } from '../../shared/contract/index.ts';
import { href, useRoute } from '../data/route.ts';
import { KindIcon } from '../ui/kind-icon.tsx';
import { edgePoint, layOut, type Size } from './layout.ts';

export type Graph = Output<'graph'>;

const ICONS = { project: FolderGit2, technology: Blocks, module: Folder, memory: Blocks };
const NODE = { height: 28, memoryHeight: 42, padding: 44, maxWidth: 176 };
const ruler = new OffscreenCanvas(1, 1).getContext('2d');

export const labelOf = ({ label, memory }: GraphNode): string =>
  (memory?.text.slice(0, 120) ?? label).replaceAll('`', '');

export function NodeIcon({ node }: Readonly<{ node: GraphNode }>): ReactNode {
  const Icon = ICONS[node.type];
  return node.memory ? <KindIcon kind={node.memory.kind} /> : <Icon size={14} role="img" aria-label={node.type} />;
}

function widthOf(node: GraphNode): number {
  if (ruler) ruler.font = `500 12px ${getComputedStyle(document.body).fontFamily}`;
  return Math.min(NODE.maxWidth, Math.ceil(ruler?.measureText(labelOf(node)).width ?? NODE.maxWidth) + NODE.padding);
}

export function Canvas({ graph, size }: Readonly<{ graph: Graph; size: Size }>): ReactNode {
  const { nodes, edges, focus } = graph;
  const { project } = useRoute().params;
  const [hovered, setPointed] = useState<string>();
  // Nearly every line touches the focus, so lighting those would show nothing.
  const pointed = hovered === focus ? undefined : hovered;
  const places = useMemo(() => {
    const boxes = nodes.map((node) => ({
      id: node.id,
      width: widthOf(node),
      height: node.memory ? NODE.memoryHeight : NODE.height,
    }));
    return new Map(layOut(boxes, edges, focus, size).map((place) => [place.id, place]));
  }, [nodes, edges, focus, size]);
  const near = new Set(edges.flatMap(({ from, to }) => (from === pointed || to === pointed ? [from, to] : [])));

  return (
    <>
      <svg viewBox={`${-size.width / 2} ${-size.height / 2} ${size.width} ${size.height}`} aria-hidden>
        <marker id="arrow" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="6" markerHeight="6" orient="auto">
          <path d="M0 0 8 4 0 8z" fill="context-stroke" />
        </marker>
        {edges.map(({ from, to, type }) => {
          const [a, b] = [places.get(from), places.get(to)];
          if (!a || !b) return null;
          const [start, end] = [edgePoint(b, a), edgePoint(a, b)];
          const lit = from === pointed || to === pointed;
          return (
            <path
              key={from + type + to}
              className={`edge ${type} ${lit ? 'lit' : ''}`}
              d={`M${start.x} ${start.y} ${end.x} ${end.y}`}
            />
          );
        })}
      </svg>
      {nodes.map((node) => {
        const { x = 0, y = 0, width = 0, height = 0 } = places.get(node.id) ?? {};
        const retired = node.memory && node.memory.status !== 'active';
        return (
          <a
            key={node.id}
            href={href('graph', { project, focus: node.id })}
            className={`node ${node.type} ${retired ? 'retired' : ''} ${near.has(node.id) ? 'lit' : ''}`}
            style={{ width, height, translate: `${Math.round(x - width / 2)}px ${Math.round(y - height / 2)}px` }}
            title={node.memory?.text ?? node.label}
            aria-current={node.id === focus}
            data-row
            onPointerEnter={() => setPointed(node.id)}
            onPointerLeave={() => setPointed(undefined)}
            onFocus={() => setPointed(node.id)}
            onBlur={() => setPointed(undefined)}
          >
            <NodeIcon node={node} />
            <span className={node.memory ? 'clamp' : 'ellipsis'}>{labelOf(node)}</span>
          </a>
        );
      })}
    </>
  );
}
