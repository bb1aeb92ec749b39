import { ArrowLeft, MoveRight, Waypoints } from 'lucide-react';
import { useLayoutEffect, useRef, useState, type ReactNode, type RefObject } from 'react';
import { useQuery } from '../data/query.ts';
import { navigate, useRoute } from '../data/route.ts';
import { NoHistory } from '../projects/no-history.tsx';
import { ProjectSelect } from '../projects/project-select.tsx';
import { Button } from '../ui/button.tsx';
import { Select, type Option } from '../ui/fields.tsx';
import { Page } from '../ui/page.tsx';
import { Loaded, State } from '../ui/state.tsx';
import { Canvas } from './canvas.tsx';
import { Details, type PictureProps } from './details.tsx';
import './graph.css';
import type { Size } from './layout.ts';

/** The room that a node needs for the picture to stay legible. */
const AREA_PER_NODE = 30_000;

function useSize(element: RefObject<HTMLElement | null>): Size | undefined {
  const [size, setSize] = useState<Size>();
  useLayoutEffect(() => {
    const observer = new ResizeObserver(
      ([entry]) => entry && setSize({ width: entry.contentRect.width, height: entry.contentRect.height }),
    );
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return size;
}

function Picture({ graph, tags }: PictureProps): ReactNode {
  const canvas = useRef<HTMLDivElement>(null);
  const size = useSize(canvas);
  const types = (['replaced', 'caused', 'reinforces'] as const).filter((type) =>
    graph.edges.some((edge) => edge.type === type),
  );
  return (
    <div className="graph">
      <div ref={canvas} className="graph-canvas" role="group" aria-label="Neighbourhood">
        {size && <Canvas graph={graph} size={size} />}
      </div>
      <div className="graph-legend muted">
        <span className="grow ellipsis">Choose a node to explore around it</span>
        {types.map((type) => (
          <span key={type} className="inline">
            <MoveRight size={14} className={type} aria-hidden /> {type}
          </span>
        ))}
      </div>
      <Details graph={graph} tags={tags} />
    </div>
  );
}

export function GraphScreen(): ReactNode {
  const { focus, project } = useRoute().params;
  const limit = Math.round(Math.max(8, Math.min(36, ((innerWidth - 480) * (innerHeight - 100)) / AREA_PER_NODE)));
  const query = useQuery('graph', { focus, project, limit });
  const technologies = useQuery('timeline', { project, limit: 1 }).data?.technologies ?? [];
  const options = technologies.map(({ tag, name }): Option => [`technology:${tag}`, name]);
  const tools = (
    <>
      <ProjectSelect value={project} onChange={(name) => navigate('graph', { project: name })} />
      <Select
        label="Technology"
        value={options.some(([id]) => id === focus) ? focus : ''}
        options={[['', 'Go to a technology'], ...options]}
        onChange={(id) => navigate('graph', { project, focus: id })}
      />
    </>
  );
  const back = focus && <Button icon={ArrowLeft} look="quiet" label="Back" onClick={() => history.back()} />;
  return (
    <Page title="Graph" width="fill" lead={back} tools={(focus || project || query.data?.nodes.length !== 0) && tools}>
      <Loaded query={query}>
        {(graph) => {
          if (graph.nodes.length > 0) return <Picture graph={graph} tags={technologies.map(({ tag }) => tag)} />;
          if (!focus && !project)
            return <NoHistory>Projects, technologies and decisions appear here, joined by evidence.</NoHistory>;
          return (
            <State
              icon={Waypoints}
              title="Nothing is linked to this"
              action={{ label: 'Show all projects', run: () => navigate('graph') }}
            >
              A line is drawn only where a commit gives evidence for it.
            </State>
          );
        }}
      </Loaded>
    </Page>
  );
}
