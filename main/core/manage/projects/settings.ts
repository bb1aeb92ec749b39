import type { Core } from '../../base/core/core.ts';
import { hasCommit } from '../../records/commits/read.ts';
import { foldersEverRead, listCheckouts, readEnds, saveCheckout } from '../../records/projects/checkouts.ts';
import { clonesOf, readMembership, saveMembership } from '../../records/projects/clones.ts';
import { listProjects, type Project } from '../../records/projects/project.ts';
import { chosenProjects, excludedProjects, withProject } from './chosen.ts';

/** What stays on this computer still does when a part of it becomes a project of its own. */
export function keepExcluded(core: Core, from: string, to: string): void {
  const { sync } = core.config.read();
  if (!excludedProjects(core, sync.exclude).has(from) || sync.exclude.includes(to)) return;
  core.config.save({ sync: { ...sync, exclude: [...sync.exclude, to] } });
}

const wordsOf = (text: string): string => ` ${text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, ' ')} `;

/** A team was given a project for the sake of one repository: the only one here, or the one that it is named after. */
function handOverTeams(core: Core, from: Project, to: Project, emptied: boolean): void {
  const { store } = core;
  const { teams } = core.config.read();
  const meant = teams.map((team) => {
    if (!chosenProjects(store, team.projects).has(from.id)) return team;
    const title = wordsOf(
      `${team.name} ${team.repo
        .split(/[\\/:]/)
        .slice(-2)
        .join(' ')}`,
    );
    const names = ({ name }: Project): boolean => title.includes(wordsOf(name));
    const moves = names(to) === names(from) ? emptied : names(to);
    const [shared, other] = moves ? [to, from] : [from, to];
    const text = `The team ${team.name} gets ${shared.name} from now on, and not ${other.name}. "continuum team status" shows what is shared.`;
    core.notify({ type: 'message', level: 'warning', text });
    const rest = withProject(store, team.projects, from.id, false);
    return moves ? { ...team, projects: withProject(store, rest, to.id, true) } : team;
  });
  if (meant.some((team, place) => team !== teams[place])) core.config.save({ teams: meant });
}

/** Puts each tracked folder into the project that the log has its clone in, whichever computer found that out. */
export function followClones(core: Core): void {
  const { store } = core;
  const holds = (project: string, key: string): boolean => clonesOf(store, project).some((clone) => clone.key === key);
  const checkouts = listCheckouts(core);
  const moves = checkouts.flatMap(({ path, project: from }) => {
    const key = readMembership(store, path)?.key;
    const to = from && key && !holds(from.id, key) && listProjects(store).find(({ id }) => holds(id, key));
    return from && to ? { path, from, to, key } : [];
  });
  const stays = (project: Project): boolean =>
    [...checkouts.map(({ path }) => path), ...foldersEverRead(store)].some((path) => {
      if (moves.some((move) => move.path === path)) return false;
      const tracked = checkouts.find((checkout) => checkout.path === path);
      const ends = readEnds(store, path).at(-1) ?? [];
      return tracked ? tracked.project?.id === project.id : ends.some((id) => hasCommit(store, project.id, id));
    });
  for (const [place, { path, from, to, key }] of moves.entries()) {
    // The settings come first: if this is cut short, the next run finds the folder still to move.
    keepExcluded(core, from.id, to.id);
    if (moves.findIndex((move) => move.to.id === to.id) === place) handOverTeams(core, from, to, !stays(from));
    nameFolder(core, path, to);
    saveMembership(store, path, { key, since: core.now() });
  }
}

/** A name in the settings that differs from the last one seen would rename the project. */
export function nameFolder(core: Core, path: string, { id, name }: Project): void {
  const projects = core.config.read().projects.map((entry) => (entry.path === path ? { ...entry, name } : entry));
  core.store.write(() => {
    saveCheckout(core, path, id, name);
    core.config.save({ projects });
  });
}
