import type { Insight } from '../../../shared/contract/evolution.ts';
import type { Core } from '../core.ts';
import { present } from '../memories/present.ts';
import { visibleProjects } from '../projects/resolve.ts';
import { findMemories } from '../search/search.ts';

/** Lessons from the caller's other projects. `project` is an id. */
export async function crossProjectInsights(
  core: Core,
  project: string,
  task: string | undefined,
  limit: number,
): Promise<Insight[]> {
  const projects = visibleProjects(core)
    .map(({ id }) => id)
    .filter((id) => id !== project);
  if (!task || projects.length === 0) return [];
  const { hits } = await findMemories(core, {
    text: task,
    filter: { projects, status: 'active' },
    limit: 30,
    mode: 'hybrid',
  });
  return hits
    .filter(({ memory, similarity = 0 }) => memory.kind !== 'change' && similarity >= 0.5)
    .slice(0, limit)
    .map(({ memory, similarity }) => ({
      ...present(core.store, memory),
      similarity,
      relevance: 'Close in meaning to the task.',
    }));
}
