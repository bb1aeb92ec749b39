import { basename, dirname } from 'node:path';
import type { Core } from '../../base/core/core.ts';
import { birthOf, openRepository, readRoots, type Repository } from '../../base/git/repository.ts';
import { derivedId } from '../../base/log/ids.ts';
import { readMeta, writeMeta } from '../../base/store/meta.ts';
import { hasCommit } from '../../records/commits/read.ts';
import { readCheckout, saveCheckout, type Checkout, type OpenCheckout } from '../../records/projects/checkouts.ts';
import { describeProject, namedProject, sameName } from '../../records/projects/naming.ts';
import { listProjects, readProject, type Project } from '../../records/projects/project.ts';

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

    const known =
      projects.find((project) => project.roots.some((other) => roots.includes(other))) ??
      projects.find((project) => roots.some((id) => hasCommit(core.store, project.id, id))) ??
      projects.find((project) => remote !== null && project.remote === remote);
    const id = known?.id ?? derivedId('p', 'root', root);
    const name = known?.name ?? freeName(projects, wanted, repository.dir);
    if (!known?.roots.includes(root) || (remote && !known.remote)) describeProject(core, id, { name, roots, remote });
    const notes = projects.find((project) => project.roots.length === 0 && sameName(project.name, name));
    if (notes) describeProject(core, notes.id, { mergedInto: id });
    return readProject(core.store, id) as Project;
  });
}

/** Opens a folder's repository, and works out its project the first time that it has a commit. */
export async function openCheckout(core: Core, checkout: Checkout): Promise<OpenCheckout> {
  const { path, name } = checkout;
  const repository = await openRepository({ dir: path, env: core.env });
  // The folder may have been emptied and given another repository.
  const [birthKey, birth] = [`checkout.birth.${path}`, birthOf(repository)];
  const reborn = (readMeta(core.store, birthKey) ?? birth) !== birth;
  const known = checkout.project?.roots.length && !reborn ? checkout.project : undefined;
  let project = known ?? (await identifyProject(core, repository, name));
  const row = readCheckout(core, path);
  if (known && row?.name !== name && known.name !== name) {
    describeProject(core, known.id, { name });
    project = { ...known, name };
  }
  if (row?.project !== project.id || row.name !== name) {
    saveCheckout(core, path, project.id, name);
  }
  if (readMeta(core.store, birthKey) !== birth) writeMeta(core.store, birthKey, birth);
  return { ...checkout, project, repository, tips: row?.project === project.id ? checkout.tips : null };
}
