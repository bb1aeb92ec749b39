import type { Core } from '../../base/core/core.ts';
import { describeProject, sameName } from '../../records/projects/naming.ts';
import { listProjects, type Project } from '../../records/projects/project.ts';

function sameRepository(a: Project, b: Project): boolean {
  return a.roots.some((root) => b.roots.includes(root)) || (a.remote !== null && a.remote === b.remote);
}

/** Settles one clash, if there is one. Ids decide, so that every computer settles it the same way. */
function settleOne(core: Core): boolean {
  const projects = listProjects(core.store).toSorted((a, b) => (a.id < b.id ? -1 : 1));
  const repositories = projects.filter(({ roots }) => roots.length > 0);
  for (const project of projects.toReversed()) {
    const rooted = project.roots.length > 0;
    const earlier = repositories.filter(({ id }) => !rooted || id < project.id);
    const namesake = earlier.find(({ name }) => sameName(name, project.name));
    const twin = rooted ? earlier.find((other) => sameRepository(other, project)) : namesake;
    if (twin) {
      if (rooted) describeProject(core, twin.id, { roots: project.roots });
      describeProject(core, project.id, { mergedInto: twin.id });
    } else if (namesake) describeProject(core, project.id, { name: `${project.name}-${project.id.slice(2, 6)}` });
    else continue;
    return true;
  }
  return false;
}

/**
 * Computers name projects without knowing of each other. Notes under a bare name join the repository of that name,
 * two views of one repository become one, and unrelated repositories with one name are told apart.
 */
export function reconcileProjects(core: Core): void {
  core.store.write(() => {
    for (let left = listProjects(core.store).length * 2; left > 0 && settleOne(core);) left--;
  });
}
