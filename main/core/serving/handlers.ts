import type { servingOperations } from '../../../shared/contract/serving.ts';
import type { Handlers } from '../api/handlers.ts';
import { present } from '../memories/present.ts';
import { filterSql, selectMemories } from '../memories/read.ts';
import { projectScope } from '../projects/resolve.ts';

export const handlers: Handlers<typeof servingOperations> = {
  context(core, { project, limit }) {
    const { where, parameters } = filterSql({ projects: projectScope(core, project), status: 'active' });
    const tail = `WHERE ${where} AND NOT m.noise ORDER BY m.pinned DESC, m.kind = 'change', m.time DESC LIMIT ?`;
    return { memories: selectMemories(core.store, tail, ...parameters, limit).map((m) => present(core.store, m)) };
  },
};
