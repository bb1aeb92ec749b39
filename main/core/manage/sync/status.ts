import { existsSync } from 'node:fs';
import type { RemoteStatus, SyncStatus, TeamStatus } from '../../../../shared/contract/sync.ts';
import type { TeamSettings } from '../../../../shared/settings-sync.ts';
import type { Core } from '../../base/core/core.ts';
import { listProjects } from '../../records/projects/project.ts';
import { segmentsOf } from './absorb.ts';
import type { Channel } from './channel.ts';
import { chosenProjects, excludedProjects } from '../projects/chosen.ts';
import { countUnsent, lastOutcome, setAside } from './exchange.ts';
import { keyPath } from './marker.ts';
import { personalChannel } from './personal.ts';
import { remoteOf, type Remote } from './remote.ts';
import type { SharedProject } from './share.ts';
import { teamChannel } from './team-channel.ts';
import { safeName } from './team-receive.ts';

function remoteStatus(core: Core, channel: Channel): RemoteStatus {
  const { remote } = channel;
  return {
    remote: remote.label,
    encrypted: existsSync(keyPath(core, remote)),
    ...lastOutcome(core.store, remote),
    unsent: countUnsent(channel),
    setAside: setAside(core.store, remote),
  };
}

function projectNames({ store }: Core, ids: ReadonlySet<string>): string[] {
  return listProjects(store).flatMap(({ id, name }) => (ids.has(id) ? name : []));
}

export function offeredProjects(core: Core, remote: Remote): SharedProject[] {
  const offers = new Set(segmentsOf(core.store, remote).flatMap(({ offered }) => offered ?? []));
  return [...offers].map((offered) => JSON.parse(offered) as SharedProject);
}

export function teamStatus(core: Core, team: TeamSettings): TeamStatus {
  const channel = teamChannel(core, team);
  const projects = projectNames(core, chosenProjects(core.store, team.projects));
  const names = new Set(offeredProjects(core, channel.remote).map(({ name }) => safeName(name)));
  const offered = [...names].filter((name) => !projects.includes(name));
  return { name: team.name, author: team.author, projects, offered, ...remoteStatus(core, channel) };
}

/** The channel to the user's own remote, if sync is on. */
export function ownChannel(core: Core): Channel | undefined {
  const { enabled, repo } = core.config.read().sync;
  return enabled && repo ? personalChannel(core, remoteOf(core, repo)) : undefined;
}

export function syncStatus(core: Core): SyncStatus {
  const { sync, teams } = core.config.read();
  const channel = ownChannel(core);
  return {
    autoSync: sync.autoSync,
    conversations: sync.conversations,
    personal: channel ? remoteStatus(core, channel) : null,
    excluded: projectNames(core, excludedProjects(core, sync.exclude)),
    teams: teams.map((team) => teamStatus(core, team)),
  };
}
