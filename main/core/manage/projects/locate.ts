import { readdir } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import type { Core } from '../../base/core/core.ts';
import { openRepository, type Repository } from '../../base/git/repository.ts';
import { cloneKey, observe } from '../../learn/identity/observe.ts';
import { skippedAtHome, usualPlaces } from '../../learn/identity/places.ts';
import { akinNames, plainlySame, related } from '../../learn/identity/same-repository.ts';
import { walk } from '../../learn/identity/walk.ts';
import { foldersEverRead, listCheckouts } from '../../records/projects/checkouts.ts';
import { clonesOf, readMembership, type KnownClone } from '../../records/projects/clones.ts';
import { requireProject } from '../../records/projects/resolve.ts';

async function openUntracked(core: Core, folders: readonly string[]): Promise<Repository[]> {
  const tracked = new Set(listCheckouts(core).map(({ path }) => path));
  const found: Repository[] = [];
  for (const dir of folders.filter((folder) => !tracked.has(folder))) {
    const repository = await openRepository({ dir, env: core.env }).catch(() => undefined);
    if (repository?.dir === dir) found.push(repository);
  }
  return found;
}

/** The repositories beside some folders, and in the usual places. */
async function nearby({ paths: { user, home } }: Core, folders: readonly string[]): Promise<readonly string[]> {
  const usual = usualPlaces(user, await readdir(user).catch(() => []), process.platform);
  const beside = folders.map((folder) => ({ folder: dirname(folder), depth: 2 }));
  const atHome = skippedAtHome(process.platform);
  const skip = (folder: string): boolean =>
    folder === home || (dirname(folder) === user && atHome.has(basename(folder).toLowerCase()));
  return (await walk([...usual, ...beside], skip)).repositories;
}

async function isClone(repository: Repository, clones: readonly KnownClone[]): Promise<boolean> {
  const seen = await observe(repository, cloneKey(repository)).catch(() => undefined);
  return clones.some(
    (clone) => seen && (plainlySame(seen, clone) || (related(seen, clone) && akinNames(seen.name, clone.name))),
  );
}

/** The untracked folders that hold a project: where it was, else where that folder has moved to, else its clones. */
export async function locateProject(core: Core, name: string): Promise<string[]> {
  const { store } = core;
  const clones = clonesOf(store, requireProject(core, name).id);
  if (clones.length === 0) return [];
  const isKnown = (key: string | undefined): boolean => clones.some((clone) => clone.key === key);
  const own = (repositories: readonly Repository[]): string[] =>
    repositories.flatMap((repository) => (isKnown(cloneKey(repository)) ? repository.dir : []));

  const former = foldersEverRead(store).filter((path) => isKnown(readMembership(store, path)?.key));
  const unmoved = own(await openUntracked(core, former));
  if (unmoved.length > 0) return unmoved;
  const around = await openUntracked(core, await nearby(core, former));
  const found = own(around);
  if (found.length > 0) return found;
  for (const repository of around) if (await isClone(repository, clones)) found.push(repository.dir);
  return found;
}
