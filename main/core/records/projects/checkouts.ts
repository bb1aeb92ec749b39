import type { Core } from '../../base/core/core.ts';
import { birthOf, openRepository, type Repository } from '../../base/git/repository.ts';
import { readMeta, writeMeta } from '../../base/store/meta.ts';
import { describeProject, folderName, identifyProject } from './identity.ts';
import { readProject, type Project } from './project.ts';

/** A tracked folder. `project` is unknown until its repository has been opened once. */
export interface Checkout {
  readonly path: string;
  readonly name: string;
  readonly project?: Project;
  readonly tips: string | null;
}

export interface OpenCheckout extends Checkout {
  readonly project: Project;
  readonly repository: Repository;
}

interface Row {
  readonly project: string;
  readonly name: string | null;
  readonly tips: string | null;
}

function readRow(core: Core, path: string): Row | undefined {
  return core.store.sql<Row>('SELECT project, name, tips FROM checkouts WHERE path = ?').get(path);
}

/** The folders in `config.json`, which is the one list of what is tracked. */
export function listCheckouts(core: Core): Checkout[] {
  return core.config.read().projects.map(({ path, name }) => {
    const row = readRow(core, path);
    const project = row && readProject(core.store, row.project);
    return { path, name: name ?? project?.name ?? folderName(path), project, tips: row?.tips ?? null };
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
  const row = readRow(core, path);
  if (known && row?.name !== name && known.name !== name) {
    describeProject(core, known.id, { name });
    project = { ...known, name };
  }
  if (row?.project !== project.id || row.name !== name) {
    core.store
      .sql('INSERT OR REPLACE INTO checkouts (path, project, name) VALUES (?, ?, ?)')
      .run(path, project.id, name);
  }
  if (readMeta(core.store, birthKey) !== birth) writeMeta(core.store, birthKey, birth);
  return { ...checkout, project, repository, tips: row?.project === project.id ? checkout.tips : null };
}

/** The first folder of a project that can be opened, if this computer has one. */
export async function repositoryOf(core: Core, projectId: string): Promise<Repository | undefined> {
  for (const { path, project } of listCheckouts(core)) {
    if (project?.id !== projectId) continue;
    const repository = await openRepository({ dir: path, env: core.env }).catch(() => undefined);
    if (repository) return repository;
  }
  return undefined;
}
