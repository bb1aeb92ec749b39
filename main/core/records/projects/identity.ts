import { basename, dirname } from 'node:path';
import type { Core } from '../../base/core/core.ts';
import { readRoots, type Repository } from '../../base/git/repository.ts';
import { derivedId } from '../../base/log/ids.ts';
import { record } from '../../base/log/record.ts';
import { canonicalProject, listProjects, readProject, type Project } from './project.ts';
import type { ProjectPatch } from './projection.ts';

export function describeProject(core: Core, id: string, patch: ProjectPatch): void {
  record(core, { type: 'project.described', subject: id, project: id, payload: patch });
}

export function sameName(a: string, b: string): boolean {
  return a.normalize().toLowerCase() === b.normalize().toLowerCase();
}

export function folderName(path: string): string {
  return basename(path).replace(/(.)\.git$/, '$1');
}

/** The project that is only this name, made if need be. A repository that is tracked under the name takes it over. */
export function namedProject(core: Core, name: string): Project {
  const id = derivedId('p', 'name', name.normalize().toLowerCase());
  if (!readProject(core.store, id)) describeProject(core, id, { name });
  return readProject(core.store, canonicalProject(core.store, id)) as Project;
}

/** Two repositories called `api` become `api` and `billing-api`, after the folder above the second. */
function freeName(projects: readonly Project[], wanted: string, dir: string): string {
  const taken = (name: string): boolean => projects.some((other) => other.roots.length && sameName(other.name, name));
  const qualified = `${basename(dirname(dir))}-${wanted}`;
  let name = taken(wanted) ? qualified : wanted;
  for (let count = 2; taken(name); count++) name = `${qualified}-${count}`;
  return name;
}

/** Finds or makes the project of a repository. Clones share a root commit, so they share a project. */
export async function identifyProject(core: Core, repository: Repository, wanted: string): Promise<Project> {
  const roots = await readRoots(repository);
  const { remote } = repository;
  return core.store.write(() => {
    const projects = listProjects(core.store);
    const [root] = roots;
    if (!root) return namedProject(core, freeName(projects, wanted, repository.dir));
    const holder = core.store
      .sql<{ project: string }>(
        'SELECT project FROM commits WHERE project IN (SELECT id FROM projects) AND id IN (SELECT value FROM json_each(?))',
      )
      .get(JSON.stringify(roots));
    const known =
      projects.find((project) => project.roots.some((other) => roots.includes(other))) ??
      projects.find((project) => project.id === holder?.project) ??
      projects.find((project) => remote !== null && project.remote === remote);
    const id = known?.id ?? derivedId('p', 'root', root);
    const name = known?.name ?? freeName(projects, wanted, repository.dir);
    if (!known?.roots.includes(root) || (remote && !known.remote)) describeProject(core, id, { name, roots, remote });
    const notes = projects.find((project) => project.roots.length === 0 && sameName(project.name, name));
    if (notes) describeProject(core, notes.id, { mergedInto: id });
    return readProject(core.store, id) as Project;
  });
}
