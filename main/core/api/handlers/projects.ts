import type { projectOperations } from '../../../../shared/contract/projects.ts';
import { status } from '../../answer/status/status.ts';
import type { Core } from '../../base/core/core.ts';
import type { Handlers } from '../../base/core/handlers.ts';
import { withLock } from '../../base/store/lock.ts';
import { track, untrack } from '../../learn/identity/track.ts';

/** No history may be read into a project while its folders change. */
async function regroup<T>(core: Core, work: () => T | Promise<T>): Promise<T> {
  const { withIngestLock } = await import('../indexing.ts');
  return withIngestLock(core, () => withLock(core.paths.home, 'projects', work));
}

export const handlers: Handlers<typeof projectOperations> = {
  track: (core, { paths }) => track(core, paths),
  untrack: (core, { project }) => untrack(core, project),
  projects: async (core) => (await import('../../manage/projects/join.ts')).describeProjects(core),
  locate: async (core, { project }) => ({
    folders: await (await import('../../manage/projects/locate.ts')).locateProject(core, project),
  }),
  projectJoin: async (core, input) => {
    const { joinProjects } = await import('../../manage/projects/join.ts');
    return regroup(core, () => joinProjects(core, input));
  },
  projectSeparate: async (core, { path }) => {
    const { separateFolder } = await import('../../manage/projects/folders.ts');
    return regroup(core, () => separateFolder(core, path));
  },
  projectMove: async (core, input) => (await import('../../manage/projects/join.ts')).moveNote(core, input),
  index: async (core, input) => (await import('../indexing.ts')).indexEverything(core, input),
  status,
};
