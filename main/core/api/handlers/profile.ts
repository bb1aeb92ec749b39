import type { insightOperations } from '../../../../shared/contract/insights.ts';
import { withCareer } from '../../answer/profile/career.ts';
import { newestFirst, presentCommit, select } from '../../answer/profile/commits.ts';
import { developerDna } from '../../answer/profile/dna.ts';
import { careerStats } from '../../answer/profile/stats.ts';
import { timeline } from '../../answer/profile/timeline.ts';
import type { Handlers } from '../../base/core/handlers.ts';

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
  discover: async (core, { folders }) => (await import('../../learn/identity/discover.ts')).discover(core, folders),
  identities: async (core, input) => (await import('../../learn/identity/identities.ts')).listIdentities(core, input),
};
