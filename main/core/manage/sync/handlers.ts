import type { Exchange, syncOperations } from '../../../../shared/contract/sync.ts';
import { ContinuumError } from '../../../../shared/errors.ts';
import type { Core } from '../../base/core/core.ts';
import type { Handlers } from '../../base/core/handlers.ts';
import { requireProject } from '../../records/projects/resolve.ts';
import { excludedProjects, withProject } from '../projects/chosen.ts';
import { exchange } from './exchange.ts';
import { privateRepository } from './github.ts';
import { personalChannel } from './personal.ts';
import { createRemote, remoteOf, settingFor } from './remote.ts';
import { ownChannel, syncStatus } from './status.ts';
import { addTeam, exchangeWithTeams, removeTeam, shareProject } from './teams.ts';

function exchangeOwn(core: Core, mode: 'pull' | 'push'): Promise<Exchange> {
  const channel = ownChannel(core);
  if (!channel) throw new ContinuumError('config', 'Sync is off.', 'Turn it on with "continuum sync init [REMOTE]".');
  return exchange(core, channel, { mode });
}

export const syncHandlers: Handlers<typeof syncOperations> = {
  syncStatus,
  createRemote: async (core, { path }) => ({ path: await createRemote(core, path) }),
  async syncInit(core, { remote, passphrase, autoSync }) {
    const repo = remote ? settingFor(core, remote) : core.config.read().sync.repo || (await privateRepository(core));
    const result = await exchange(core, personalChannel(core, remoteOf(core, repo)), { mode: 'join', passphrase });
    core.config.save({
      'sync.enabled': true,
      'sync.repo': repo,
      ...(autoSync !== undefined && { 'sync.autoSync': autoSync }),
    });
    return result;
  },
  syncPush: (core) => exchangeOwn(core, 'push'),
  syncPull: (core) => exchangeOwn(core, 'pull'),
  syncExclude(core, { project, excluded }) {
    const { id } = requireProject(core, project);
    const resolve = (entries: readonly string[]): Set<string> => excludedProjects(core, entries);
    core.config.save({
      'sync.exclude': withProject(core.store, core.config.read().sync.exclude, id, excluded, resolve),
    });
    return syncStatus(core);
  },
  teamAdd: addTeam,
  teamShare: shareProject,
  teamRemove: (core, { team }) => removeTeam(core, team),
  teamPush: (core, { team }) => exchangeWithTeams(core, team, 'push'),
  teamPull: (core, { team }) => exchangeWithTeams(core, team, 'pull'),
};
