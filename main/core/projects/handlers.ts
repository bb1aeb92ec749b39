import type { projectOperations } from '../../../shared/contract/projects.ts';
import type { Handlers } from '../api/handlers.ts';
import { status } from './status.ts';
import { track, untrack } from './track.ts';

export const handlers: Handlers<typeof projectOperations> = {
  track: (core, { paths }) => track(core, paths),
  untrack: (core, { project }) => untrack(core, project),
  index: async (core, input) => (await import('../ingest/catch-up.ts')).indexEverything(core, input),
  status,
};
