import type { Core } from '../../base/core/core.ts';
import type { Store } from '../../base/store/store.ts';
import { akinNames, bestMatch, related, sameRepository } from '../../learn/identity/same-repository.ts';
import { storedWitnesses } from '../../learn/identity/witnesses.ts';
import { clonesOf, keptApart, type KnownClone } from '../../records/projects/clones.ts';
import { describeProject, sameName } from '../../records/projects/naming.ts';
import { listProjects, type Project } from '../../records/projects/project.ts';
import { checkDevices } from '../projects/devices.ts';
import { followClones } from '../projects/settings.ts';
import { uniteTwins } from '../projects/twins.ts';

/** The project that is the same repository as this one. Each must be the other's best match. */
function twinOf(store: Store, project: Project, known: ReadonlyMap<Project, KnownClone[]>): Project | undefined {
  const repositories = [...known.keys()];
  const clones = (one: Project): KnownClone[] => known.get(one) ?? [];
  const match = (one: Project): Project | undefined => {
    const own = clones(one);
    const kin = repositories.filter(
      (other) => other !== one && clones(other).some((b) => own.some((a) => related(a, b))),
    );
    const apart = kin.length > 0 ? keptApart(store, one.id) : undefined;
    const same = kin.filter(
      ({ id }) => !apart?.has(id) && sameRepository(storedWitnesses(store, one.id), storedWitnesses(store, id)),
    );
    // Several that are one among themselves are no choice.
    const united = same.every((a) => same.every((b) => !keptApart(store, a.id).has(b.id)));
    const named = same.filter((other) => clones(other).some((b) => own.some((a) => akinNames(a.name, b.name))));
    return united ? (named[0] ?? same[0]) : bestMatch(own, same, clones);
  };
  const twin = match(project);
  return twin && match(twin) === project ? twin : undefined;
}

/** Settles one clash, if there is one. Ids decide, so that every computer settles it the same way. */
function settleOne(core: Core): boolean {
  const projects = listProjects(core.store).toSorted((a, b) => (a.id < b.id ? -1 : 1));
  const repositories = projects.filter(({ roots }) => roots.length > 0);
  const known = new Map(repositories.map((project) => [project, clonesOf(core.store, project.id)]));
  for (const project of repositories.toReversed()) {
    const twin = twinOf(core.store, project, known);
    if (!twin) continue;
    const [kept, merged] = twin.id < project.id ? [twin, project] : [project, twin];
    describeProject(core, merged.id, { mergedInto: kept.id });
    // Its name may have got a suffix only to tell the two apart.
    if (kept.name.startsWith(`${merged.name}-`)) describeProject(core, kept.id, { name: merged.name });
    return true;
  }
  for (const project of projects.toReversed()) {
    const rooted = project.roots.length > 0;
    const namesake = repositories.find(({ id, name }) => (!rooted || id < project.id) && sameName(name, project.name));
    if (!namesake) continue;
    const name = `${project.name}-${project.id.slice(2, 6)}`;
    describeProject(core, project.id, rooted ? { name } : { mergedInto: namesake.id });
    return true;
  }
  return false;
}

/**
 * Computers name projects without knowing of each other. Two repositories that got one id are split, two views of one
 * repository become one, notes under a bare name join the repository of that name, and namesakes are told apart.
 */
export function reconcileProjects(core: Core): void {
  core.store.write(() => {
    checkDevices(core);
    for (let left = listProjects(core.store).length * 2; left > 0 && settleOne(core);) left--;
    for (const { id } of listProjects(core.store)) uniteTwins(core, id);
  });
  followClones(core);
}
