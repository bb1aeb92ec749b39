import { realpathSync } from 'node:fs';
import { ContinuumError } from '../../../../shared/errors.ts';
import type { Core } from '../../base/core/core.ts';
import { birthOf, openRepository, type Repository } from '../../base/git/repository.ts';
import { runGit } from '../../base/git/run.ts';
import { listMeta, readJsonMeta, readMeta, writeMeta } from '../../base/store/meta.ts';
import type { Store } from '../../base/store/store.ts';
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

/**
 * The repository of a tracked folder. git looks upwards from a folder that has lost its `.git`, such as an emptied
 * submodule or mount point, and what it finds there was never tracked.
 */
export async function openTracked(core: Core, path: string): Promise<Repository> {
  const git = { dir: path, env: core.env };
  const repository = await openRepository(git);
  if (realpathSync.native(repository.dir) === realpathSync.native(path)) return repository;
  // Settings that were written by hand may name a folder of a repository's files, or its `.git`.
  const isPart = async (): Promise<boolean> =>
    realpathSync.native(repository.commonDir) === realpathSync.native(path) ||
    (await runGit(git, ['cat-file', '-t', 'HEAD:./'], { allow: [128] })).trim() === 'tree';
  if (!isReborn(core.store, path, repository) && (await isPart())) return repository;
  const cause = `${path} is no longer a git repository, and ${repository.dir} around it is not read in its place.`;
  throw new ContinuumError('git', cause, 'Check it out or mount it again, or untrack it.');
}

/** Where the birth of a folder's repository is noted, to tell when it is given another. */
export const birthKey = (path: string): string => `checkout.birth.${path}`;

export function isReborn(store: Store, path: string, repository: Repository): boolean {
  return (readMeta(store, birthKey(path)) ?? birthOf(repository)) !== birthOf(repository);
}

/** The tips of a folder when it was last read to its end, and when it was last looked at. They outlive its tracking. */
export function readEnds(store: Store, path: string): string[][] {
  return readJsonMeta<string[][]>(store, `checkout.ends.${path}`) ?? [];
}

export function saveEnds(store: Store, path: string, ends: readonly (readonly string[])[]): void {
  const [key, text] = [`checkout.ends.${path}`, JSON.stringify(ends)];
  if (text !== readMeta(store, key)) writeMeta(store, key, text);
}

/** Every folder whose history this computer has read, tracked or not. */
export function foldersEverRead(store: Store): string[] {
  return listMeta(store).flatMap(([key]) => /^checkout\.ends\.(.+)/s.exec(key)?.[1] ?? []);
}

/** The first folder of a project that can be opened, if this computer has one. */
export async function repositoryOf(core: Core, projectId: string): Promise<Repository | undefined> {
  for (const { path, project } of listCheckouts(core)) {
    if (project?.id !== projectId) continue;
    const repository = await openTracked(core, path).catch(() => undefined);
    if (repository) return repository;
  }
  return undefined;
}

/** The work tree that holds a folder, if it is one of a project's. A repository nested in it was never tracked. */
export async function trackedAround(core: Core, projectId: string, dir: string): Promise<Repository | undefined> {
  const around = await openRepository({ dir, env: core.env }).catch(() => undefined);
  for (const { path, project } of listCheckouts(core)) {
    if (!around || project?.id !== projectId) continue;
    const tracked = around.dir === path ? around : await openTracked(core, path).catch(() => undefined);
    if (tracked?.commonDir === around.commonDir) return around;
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
