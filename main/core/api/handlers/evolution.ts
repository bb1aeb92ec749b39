import type { evolutionOperations } from '../../../../shared/contract/evolution.ts';
import { crossProjectInsights } from '../../answer/cross-project/cross-project.ts';
import type { Handlers } from '../../base/core/handlers.ts';
import { findLinks } from '../../learn/evolution/pending.ts';
import { outdate, supersede, undo } from '../../learn/notes/corrections.ts';
import { reopen, undecide } from '../../manage/reopen/reopen.ts';
import { presentLink } from '../../records/memories/links.ts';
import { present } from '../../records/memories/present.ts';
import { projectScope, requireProject } from '../../records/projects/resolve.ts';

export const handlers: Handlers<typeof evolutionOperations> = {
  why: async (core, input) => (await import('../../answer/why/why.ts')).why(core, input),
  graph: async (core, input) => (await import('../../answer/graph/neighbourhood.ts')).neighbourhood(core, input),
  crossProjectInsights: async (core, { project, task, limit }) => ({
    insights: await crossProjectInsights(core, requireProject(core, project).id, task, limit),
  }),
  links: (core, { project, state, limit }) => ({
    links: findLinks(core, projectScope(core, project), state)
      .slice(0, limit || undefined)
      .map(({ link, older, newer }) => ({
        ...presentLink(link),
        memories: [present(core.store, older), present(core.store, newer)],
      })),
  }),
  supersede: (core, { id, by, note }) => present(core.store, supersede(core, id, by, note)),
  undo: (core, { id }) => present(core.store, undo(core, id)),
  reopen: (core, { id }) => present(core.store, reopen(core, id)),
  undecide: (core, input) => ({ id: undecide(core, input) }),
  outdate: (core, { id, note }) => present(core.store, outdate(core, id, note)),
};
