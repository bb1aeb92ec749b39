import type { Output } from '../../../shared/contract/index.ts';
import type { Core } from '../core.ts';
import { present } from '../memories/present.ts';
import { filterSql, selectMemories } from '../memories/read.ts';
import { projectScope } from '../projects/resolve.ts';

export function why(
  core: Core,
  { path, project, limit }: { path: string; project?: string; limit: number },
): Output<'why'> {
  const { where, parameters } = filterSql({ projects: projectScope(core, project) });
  const tail = `WHERE ${where} AND instr(m.rest, ?) ORDER BY m.time DESC LIMIT ?`;
  const memories = selectMemories(core.store, tail, ...parameters, JSON.stringify(path), limit);
  return { results: memories.map((memory) => ({ ...present(core.store, memory), relation: 'wrote' })) };
}
