import type { insightOperations } from '../../../shared/contract/insights.ts';
import type { Handlers } from '../api/handlers.ts';
import { withCareer } from './career.ts';
import { newestFirst, presentCommit, select } from './commits.ts';
import { developerDna } from './dna.ts';
import { careerStats } from './stats.ts';
import { timeline } from './timeline.ts';

export const handlers: Handlers<typeof insightOperations> = {
  dna: (core, range) => withCareer(core, range, (career) => developerDna(career, core.now())),
  stats: (core, range) => withCareer(core, range, (career) => careerStats(career, core.now())),
  commitsBehind: (core, { offset, limit, ...selection }) =>
    withCareer(core, selection, (career) => {
      const all = newestFirst(career, select(career, selection));
      const page = all.subarray(offset, offset + limit);
      return { total: all.length, commits: Array.from(page, (at) => presentCommit(career, at)) };
    }),
  timeline,
  discover: async (core, { folders }) => (await import('../discovery/discover.ts')).discover(core, folders),
  identities: async (core, input) => (await import('../discovery/identities.ts')).listIdentities(core, input),
};
