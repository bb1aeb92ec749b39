import type { Core } from '../../base/core/core.ts';
import { openRepository, type Repository } from '../../base/git/repository.ts';
import { folderName } from './naming.ts';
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

export function readCheckout(core: Core, path: string): Row | undefined {
  return core.store.sql<Row>('SELECT project, name, tips FROM checkouts WHERE path = ?').get(path);
}

/** The folders in `config.json`, which is the one list of what is tracked. */
export function listCheckouts(core: Core): Checkout[] {
  return core.config.read().projects.map(({ path, name }) => {
    const row = readCheckout(core, path);
    const project = row && readProject(core.store, row.project);
    return { path, name: name ?? project?.name ?? folderName(path), project, tips: row?.tips ?? null };
  });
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

export function saveCheckout({ store }: Core, path: string, project: string, name: string): void {
  store.sql('INSERT OR REPLACE INTO checkouts (path, project, name) VALUES (?, ?, ?)').run(path, project, name);
}

/** Notes that the history up to these tips has been read. */
export function saveTips({ store }: Core, path: string, tips: string): void {
  store.sql('UPDATE checkouts SET tips = ? WHERE path = ?').run(tips, path);
}

export function deleteCheckout({ store }: Core, path: string): void {
  store.sql('DELETE FROM checkouts WHERE path = ?').run(path);
}
