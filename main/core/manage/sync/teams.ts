import type { Input, Output } from '../../../../shared/contract/index.ts';
import type { TeamStatus } from '../../../../shared/contract/sync.ts';
import { ContinuumError } from '../../../../shared/errors.ts';
import type { TeamSettings } from '../../../../shared/settings-sync.ts';
import type { Core } from '../../base/core/core.ts';
import { runGit } from '../../base/git/run.ts';
import { folderName, sameName } from '../../records/projects/naming.ts';
import { findProject, requireProject, unknownProject } from '../../records/projects/resolve.ts';
import { withProject } from '../projects/chosen.ts';
import { exchange } from './exchange.ts';
import { adoptProject, localTwin } from './offers.ts';
import { remoteOf, settingFor } from './remote.ts';
import { offeredProjects, teamStatus } from './status.ts';
import { teamChannel } from './team-channel.ts';

/** The named team, or all of them. */
function teamsNamed(core: Core, name: string | undefined): [TeamSettings, ...TeamSettings[]] {
  const { teams } = core.config.read();
  const [first, ...rest] = teams.filter((team) => name === undefined || sameName(team.name, name));
  if (first) return [first, ...rest];
  const remedy = teams.length
    ? `There is ${teams.map((team) => team.name).join(', ')}.`
    : 'Add one with "continuum team add REMOTE PROJECT...".';
  throw new ContinuumError('not-found', `There is no team${name ? ` "${name}"` : ''}.`, remedy);
}

function requireTeam(core: Core, name: string | undefined): TeamSettings {
  const teams = teamsNamed(core, name);
  if (teams.length === 1) return teams[0];
  throw new ContinuumError(
    'invalid-input',
    'There are several teams.',
    `Name one of ${teams.map((t) => t.name).join(', ')}.`,
  );
}

function saveTeam(core: Core, team: TeamSettings): void {
  const { teams } = core.config.read();
  const index = teams.findIndex(({ name }) => name === team.name);
  core.config.save({ teams: index < 0 ? [...teams, team] : teams.with(index, team) });
}

async function gitIdentity(core: Core): Promise<string> {
  const setting = async (key: string): Promise<string> =>
    (await runGit({ dir: core.paths.home, env: core.env }, ['config', key], { allow: [1] })).trim();
  const [name, email] = await Promise.all([setting('user.name'), setting('user.email')]);
  if (name || email) return name && email ? `${name} <${email}>` : name || email;
  const remedy = 'Give an author, or set user.name and user.email in git.';
  throw new ContinuumError('invalid-input', 'Teammates must be able to see who wrote a memory.', remedy);
}

/** A project of this computer, or else one that the team offers. */
function projectToShare(core: Core, team: TeamSettings, name: string): string {
  const local = findProject(core, name);
  if (local) return local.id;
  const offered = offeredProjects(core, remoteOf(core, team.repo)).find((project) => sameName(project.name, name));
  if (!offered) throw unknownProject(core, name);
  const twin = localTwin(core.store, offered);
  if (twin) {
    const cause = `What the team calls "${name}" is your project ${twin.name}.`;
    throw new ContinuumError('conflict', cause, `To share its memories, name ${twin.name}.`);
  }
  return adoptProject(core, offered);
}

export async function addTeam(core: Core, input: Input<'teamAdd'>): Promise<TeamStatus> {
  const repo = settingFor(core, input.remote);
  const { label } = remoteOf(core, repo);
  const { teams } = core.config.read();
  const known = teams.find((team) => remoteOf(core, team.repo).label === label);
  const name = known?.name ?? input.name ?? folderName(label.replace(/^.*:/, ''));
  if (!known && teams.some((team) => sameName(team.name, name))) {
    throw new ContinuumError('conflict', `There is already a team "${name}".`, 'Give this one another name.');
  }
  const author = input.author ?? known?.author ?? (await gitIdentity(core));
  let team: TeamSettings = { projects: [], ...known, name, repo, author };
  await exchange(core, teamChannel(core, team), { mode: 'join', passphrase: input.passphrase });
  for (const project of input.projects ?? []) {
    team = { ...team, projects: withProject(core.store, team.projects, projectToShare(core, team, project), true) };
  }
  saveTeam(core, team);
  if (input.projects?.length) await exchange(core, teamChannel(core, team), { mode: 'pull' });
  return teamStatus(core, team);
}

export function shareProject(core: Core, { team: name, project, shared = true }: Input<'teamShare'>): TeamStatus {
  const before = requireTeam(core, name);
  const id = shared ? projectToShare(core, before, project) : requireProject(core, project).id;
  const team = { ...before, projects: withProject(core.store, before.projects, id, shared) };
  saveTeam(core, team);
  return teamStatus(core, team);
}

export function removeTeam(core: Core, name: string | undefined): Output<'teamRemove'> {
  const team = requireTeam(core, name);
  core.config.save({ teams: core.config.read().teams.filter((other) => other.name !== team.name) });
  return { name: team.name };
}

/** One team that cannot be reached does not hold up the others. */
export async function exchangeWithTeams(
  core: Core,
  name: string | undefined,
  mode: 'pull' | 'push',
): Promise<Output<'teamPush'>> {
  const teams: Output<'teamPush'>['teams'] = [];
  let failure: unknown;
  for (const team of teamsNamed(core, name)) {
    await exchange(core, teamChannel(core, team), { mode }).then(
      (result) => teams.push({ name: team.name, ...result }),
      (error: unknown) => (failure ??= error),
    );
  }
  if (failure) throw failure;
  return { teams };
}
