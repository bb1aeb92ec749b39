import type { Input, Output } from '../../../../shared/contract/index.ts';
import { ContinuumError } from '../../../../shared/errors.ts';
import type { Core } from '../../base/core/core.ts';
import { randomId } from '../../base/log/ids.ts';
import { restartEvolution } from '../../learn/evolution/erasers.ts';
import { wholeMemory } from '../../records/memories/own.ts';
import { countMemories } from '../../records/memories/query.ts';
import { refuseIfPassage } from '../../records/memories/passages.ts';
import { requireMemory, wasMoved } from '../../records/memories/read.ts';
import { listCheckouts } from '../../records/projects/checkouts.ts';
import { apartPairs, clonesOf, described, isOffered } from '../../records/projects/clones.ts';
import { describeProject } from '../../records/projects/naming.ts';
import { listProjects } from '../../records/projects/project.ts';
import { requireProject } from '../../records/projects/resolve.ts';
import { chosenProjects } from './chosen.ts';
import { NOTHING, relocate } from './relocate.ts';
import { nameFolder } from './settings.ts';
import { uniteTwins } from './twins.ts';

export function describeProjects(core: Core): Output<'projects'> {
  const { store } = core;
  const [all, checkouts, pairs] = [listProjects(store), listCheckouts(core), apartPairs(store)];
  const projects = all.map(({ id, name, remote }) => {
    const folders = checkouts.filter(({ project }) => project?.id === id).map(({ path }) => path);
    const apartFrom = all
      .filter((other) => pairs.some(([a, b]) => a === id && b === other.id))
      .map((other) => other.name);
    return {
      id,
      name,
      remote,
      folders,
      clones: clonesOf(store, id).filter((clone) => !isOffered(clone)).length,
      apartFrom,
    };
  });
  return {
    projects: projects.filter(({ id, folders }) => folders.length > 0 || countMemories(store, { projects: [id] }, 1)),
  };
}

/** Makes two projects one, on the user's word. The first keeps its name. */
export function joinProjects(core: Core, input: Input<'projectJoin'>): Output<'projectJoin'> {
  const { store } = core;
  const [first, second] = [requireProject(core, input.project), requireProject(core, input.other)];
  if (first.id === second.id) {
    throw new ContinuumError('invalid-input', `Both are ${first.name} already.`, 'Name two different projects.');
  }
  // A project that is only a name cannot hold a repository.
  const [kept, merged] = first.roots.length === 0 && second.roots.length > 0 ? [second, first] : [first, second];
  const { teams } = core.config.read();
  store.write(() => {
    const bond = randomId('k');
    const clones = [kept, merged].flatMap(({ id }) => clonesOf(store, id));
    describeProject(core, merged.id, { mergedInto: kept.id });
    const bound = clones.map((clone) => [clone.key, described({ ...clone, bond })] as const);
    describeProject(core, kept.id, {
      name: first.name,
      ...(merged.roots.length > 0 && { clones: Object.fromEntries(bound) }),
    });
    uniteTwins(core, kept.id);
    restartEvolution(store, kept.id);
  });
  for (const { path, project } of listCheckouts(core)) {
    if (project?.id === kept.id) nameFolder(core, path, project);
  }
  const shared = teams.filter((team) => chosenProjects(store, team.projects).has(kept.id));
  return { name: first.name, joined: second.name, teams: shared.map(({ name }) => name) };
}

/** Moves a note to the project that it is about. */
export function moveNote(core: Core, input: Input<'projectMove'>): Output<'projectMove'> {
  const { store } = core;
  return store.write(() => {
    const [memory, to] = [requireMemory(core, input.id), requireProject(core, input.project)];
    refuseIfPassage(memory);
    if (memory.source.type === 'commit') {
      const remedy = 'Join or separate the projects instead.';
      throw new ContinuumError(
        'invalid-input',
        `${memory.id} comes from a commit, and stays with its repository.`,
        remedy,
      );
    }
    if (memory.project === to.id) return { id: memory.id, project: to.name };
    const moved = new Set(wholeMemory(store, memory.id).flatMap(({ id }) => (wasMoved(store, id) ? [] : id)));
    const copies = relocate(core, memory.project, to.id, NOTHING, { ...NOTHING, moved });
    return { id: copies.get(memory.id) ?? memory.id, project: to.name };
  });
}
