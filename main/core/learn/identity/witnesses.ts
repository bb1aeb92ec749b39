import { existsSync } from 'node:fs';
import type { Core } from '../../base/core/core.ts';
import type { Store } from '../../base/store/store.ts';
import { hasCommit, newestCommits, readCommit } from '../../records/commits/read.ts';
import {
  foldersEverRead,
  isReborn,
  listCheckouts,
  openTracked,
  type Checkout,
} from '../../records/projects/checkouts.ts';
import { clonesOf, isImplied, readMembership, type KnownClone } from '../../records/projects/clones.ts';
import type { Clone } from '../../records/projects/patch.ts';
import { cloneKey, observe, readHistory, type FolderHistory, type Observed } from './observe.ts';
import type { History, Witness } from './same-repository.ts';

/** All that the store has of a project. */
function storedHistory(store: Store, project: string): History {
  const tips = newestCommits(store, project, 1);
  return { head: tips[0], tips, has: (id) => hasCommit(store, project, id) };
}

/** Some of a project's stored commits, with their ancestors. */
export function historyFrom(store: Store, project: string, ends: Iterable<string>): FolderHistory {
  const reach = new Set<string>();
  const waiting = new Set(ends);
  for (const id of waiting) {
    const commit = readCommit(store, project, id);
    if (commit) reach.add(id);
    for (const parent of commit?.parents ?? []) waiting.add(parent);
  }
  const tips = newestCommits(store, project, -1)
    .filter((id) => reach.has(id))
    .slice(0, 1);
  return { head: tips[0], tips, reach, has: (id) => reach.has(id) };
}

/** A project's clones by what the log says. */
export function storedWitnesses(store: Store, project: string): (Witness & KnownClone)[] {
  const history = storedHistory(store, project);
  return clonesOf(store, project).map((clone) => ({ ...clone, history }));
}

/** What the log last said of a folder. For a folder that an earlier release tracked, it said it of the project. */
export function cloneBefore(store: Store, project: string, key: string): Clone | undefined {
  const clones = clonesOf(store, project);
  const implied = clones.find(isImplied);
  return clones.find((clone) => clone.key === key) ?? (implied && { ...implied, base: null });
}

/** A tracked folder as it is now, unless it cannot be read or holds another repository than it did. */
export async function observeFolder(core: Core, { path, project }: Checkout): Promise<Observed | undefined> {
  const repository = await openTracked(core, path).catch(() => undefined);
  if (!repository || !project || isReborn(core.store, path, repository)) return undefined;
  const key = readMembership(core.store, path)?.key ?? cloneKey(repository);
  return observe(repository, key, cloneBefore(core.store, project.id, key));
}

/** A project's clones, with those on this computer as they are now. */
export async function liveWitnesses(core: Core, project: string): Promise<Witness[]> {
  const folders = listCheckouts(core).filter((checkout) => checkout.project?.id === project);
  const live: Witness[] = [];
  for (const folder of folders) {
    const seen = await observeFolder(core, folder);
    if (seen && !live.some(({ key }) => key === seen.key)) live.push({ ...seen, history: await readHistory(seen) });
  }
  const gone = foldersEverRead(core.store)
    .concat(folders.map(({ path }) => path))
    .filter((path) => !existsSync(path));
  const isGone = (clone: KnownClone): boolean =>
    isImplied(clone)
      ? folders.some(({ path }) => gone.includes(path))
      : gone.some((path) => readMembership(core.store, path)?.key === clone.key);
  const others = storedWitnesses(core.store, project).filter(
    (clone) => !live.some(({ key }) => key === clone.key) && !(isImplied(clone) && live.length > 0),
  );
  return [...live, ...others.map((clone): Witness => (isGone(clone) ? { ...clone, folder: 'gone' } : clone))];
}
