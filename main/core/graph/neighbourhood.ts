import type { Output } from '../../../shared/contract/index.ts';
import type { Core } from '../core.ts';
import { visibleProjects } from '../projects/resolve.ts';

export function neighbourhood(core: Core, { focus }: { focus?: string }): Output<'graph'> {
  const nodes = visibleProjects(core).map(({ id, name }) => ({ id, type: 'project' as const, label: name, weight: 1 }));
  return { focus: focus ?? null, nodes, edges: [] };
}
