import type { projectOperations } from '../../../../shared/contract/projects.ts';
import { status } from '../../answer/status/status.ts';
import type { Handlers } from '../../base/core/handlers.ts';
import { track, untrack } from '../../learn/identity/track.ts';

export const handlers: Handlers<typeof projectOperations> = {
  track: (core, { paths }) => track(core, paths),
  untrack: (core, { project }) => untrack(core, project),
  index: async (core, input) => (await import('../indexing.ts')).indexEverything(core, input),
  status,
};
