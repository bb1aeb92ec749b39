import type { Output } from '../../../../shared/contract/index.ts';
import { ContinuumError } from '../../../../shared/errors.ts';
import type { Core } from '../../base/core/core.ts';
import { derivedId } from '../../base/log/ids.ts';
import { withLock } from '../../base/store/lock.ts';
import { deviceId, readMeta, writeMeta } from '../../base/store/meta.ts';
import type { Store } from '../../base/store/store.ts';
import { describeClone, openCheckout } from '../../learn/identity/identify.ts';
import { readHistory, type FolderHistory } from '../../learn/identity/observe.ts';
import {
  akinNames,
  compare,
  groupClones,
  plainlySame,
  shareRemote,
  type Side,
  type Witness,
} from '../../learn/identity/same-repository.ts';
import { historyFrom, liveWitnesses, observeFolder } from '../../learn/identity/witnesses.ts';
import { hasCommit } from '../../records/commits/read.ts';
import { birthKey, foldersEverRead, listCheckouts, readEnds } from '../../records/projects/checkouts.ts';
import {
  clonesOf,
  keptApart,
  PROJECTS_CHECKED,
  readMembership,
  saveMembership,
} from '../../records/projects/clones.ts';
import { folderName, sameName } from '../../records/projects/naming.ts';
import { listProjects, readProject, type Project } from '../../records/projects/project.ts';
import { absolutePath } from '../../records/projects/resolve.ts';
import type { Party } from './apportion.ts';
import { checkDevices, devicesOf, together } from './devices.ts';
import { splitProject, type Split } from './split.ts';

/** A clone on this computer, with its tracked worktrees. */
interface Local {
  readonly side: Side;
  readonly paths: string[];
  readonly since: number;
  readonly read: () => Promise<FolderHistory>;
}

type Weighed = Witness & Local & { readonly history: FolderHistory };

/** When a folder may first have had a note of its own: nothing earlier than its repository is. */
function sinceOf(store: Store, path: string): number {
  return readMembership(store, path)?.since ?? (Number(readMeta(store, birthKey(path))) || 0);
}

/** A folder that is missing or no longer tracked is not read. The store knows where its history ended. */
function remembered(core: Core, project: string, path: string): Local | undefined {
  const { store } = core;
  const ends =
    readEnds(store, path)
      .at(-1)
      ?.filter((id) => hasCommit(store, project, id)) ?? [];
  const key = readMembership(store, path)?.key;
  const clone = clonesOf(store, project).find((other) => other.key === key);
  if (key ? !clone : ends.length === 0) return undefined;
  const base = clonesOf(store, project)[0]?.base ?? null;
  const side = clone ?? { key: derivedId('k', path), name: folderName(path), base, remote: null };
  const read = (): Promise<FolderHistory> => Promise.resolve(historyFrom(store, project, ends));
  return { side, paths: [path], since: sinceOf(store, path), read };
}

/** The clones of a project on this computer, the one that it is named after first. Notes each in the log. */
async function localClones(core: Core, project: Project): Promise<Local[]> {
  const { store } = core;
  const checkouts = listCheckouts(core);
  const own = checkouts.filter((checkout) => checkout.project?.id === project.id);
  const observed = await Promise.all(own.map((checkout) => observeFolder(core, checkout)));
  const locals: Local[] = [];
  const add = (local: Local | undefined): void => {
    const twin = locals.find(({ side }) => side.key === local?.side.key);
    if (local && twin) twin.paths.push(...local.paths);
    else if (local) locals.push(local);
  };
  for (const [place, { path }] of own.entries()) {
    const [seen, since] = [observed[place], sinceOf(store, path)];
    if (seen) {
      describeClone(core, project.id, seen);
      if (!readMembership(store, path)) saveMembership(store, path, { key: seen.key, since });
      add({ side: seen, paths: [path], since, read: () => readHistory(seen) });
    } else add(remembered(core, project.id, path));
  }
  // Of a folder that was untracked under an earlier release, only the tips are known.
  const isWhole = (path: string): boolean => {
    const ends = readEnds(store, path).at(-1) ?? [];
    const held = (id: string): number => ends.filter((end) => hasCommit(store, id, end)).length;
    return listProjects(store).every(({ id }) => held(id) <= held(project.id));
  };
  for (const path of readMeta(store, PROJECTS_CHECKED) ? [] : foldersEverRead(store)) {
    const untracked = !checkouts.some((checkout) => checkout.path === path) && !readMembership(store, path);
    if (untracked && isWhole(path)) add(remembered(core, project.id, path));
  }
  const rank = ({ side }: Local): number => Number(!sameName(side.name, project.name));
  return locals.toSorted((a, b) => rank(a) - rank(b));
}

const weigh = (locals: readonly Local[]): Promise<Weighed[]> =>
  Promise.all(locals.map(async (local) => ({ ...local, ...local.side, history: await local.read() })));

function partyOf(group: readonly Weighed[]): Party {
  return {
    clones: group.map(({ side, forked }) => ({ ...side, forked })),
    histories: group.map(({ history }) => history),
    paths: group.flatMap(({ paths }) => paths),
    trees: group.flatMap(({ paths, folder }) => (folder === 'present' ? paths : [])),
    devices: [],
    since: Math.min(...group.map(({ since }) => since)),
  };
}

function splitOff(
  core: Core,
  project: string,
  staying: readonly Weighed[],
  leaving: readonly Weighed[],
  forced = false,
): Split {
  for (const { key, since, paths } of leaving)
    for (const path of paths) saveMembership(core.store, path, { key, since });
  return splitProject(core, project, partyOf(staying), partyOf(leaving), forced);
}

/** The clones of other projects here that have the same remote as one of these, and may have gone their own way. */
async function siblings(core: Core, project: string, locals: readonly Local[]): Promise<Witness[]> {
  const borrowing = locals.filter(({ side }) => !side.owns && !side.published && !side.forked);
  const kin = [...(borrowing.length > 0 ? keptApart(core.store, project) : [])].filter((id) =>
    clonesOf(core.store, id).some((clone) => borrowing.some(({ side }) => shareRemote(side, clone))),
  );
  return (await Promise.all(kin.map((id) => liveWitnesses(core, id)))).flat();
}

/** Splits a project whose folders on this computer are not all one repository. It runs before they are read. */
export async function checkFolders(core: Core, id: string): Promise<void> {
  const project = readProject(core.store, id);
  if (!project?.roots.length) return;
  const locals = await localClones(core, project);
  if (locals.length < 2) return;
  const outside = await siblings(core, id, locals);
  if (outside.length === 0 && locals.every((a) => locals.every((b) => plainlySame(a.side, b.side)))) return;
  const weighed = await weigh(locals);
  // A remote from which two have gone separate ways is a starter, and neither of them is that.
  const clones = weighed.map((a) => {
    const parted = [...weighed, ...outside].some((b) => shareRemote(a, b) && compare(a, b) === 'apart');
    return parted && !a.published && !a.owns ? { ...a, forked: true } : a;
  });
  // A folder that cannot be read matters only if it had work that the others lack, and was not named as their copy.
  const settled = (clone: Weighed): boolean =>
    clone.folder !== 'present' &&
    clone.remote === null &&
    clones.some(
      (other) =>
        other.folder === 'present' &&
        ((other.owns && akinNames(clone.name, other.name)) ||
          clone.history.tips.every((tip) => other.history.has(tip))),
    );
  const groups = groupClones(
    clones.filter((clone) => !settled(clone)),
    ['same', 'alike'],
  );
  while (groups.length > 1) {
    const leaving = groups.pop() ?? [];
    splitOff(core, id, groups.flat(), leaving);
  }
}

/** Makes a tracked folder, with its worktrees, a project of its own. */
export async function separateFolder(core: Core, given: string): Promise<Output<'projectSeparate'>> {
  const wanted = absolutePath(core, given);
  const checkout = listCheckouts(core).find(({ path }) => absolutePath(core, path) === wanted);
  if (!checkout) {
    throw new ContinuumError('not-found', `${wanted} is not a tracked folder.`, '"continuum projects" lists them.');
  }
  const { project } = await openCheckout(core, checkout);
  const clones = await weigh(await localClones(core, project));
  const leaving = clones.filter(({ paths }) => paths.includes(checkout.path));
  const staying = clones.filter((clone) => !leaving.includes(clone));
  const elsewhere = devicesOf(core.store, project.id).filter(
    (party) => !party.clones.some((a) => clones.some((b) => a.key === b.key)),
  );
  if (leaving.length === 0 || staying.length + elsewhere.length === 0) {
    const cause = `${project.name} has no other repository than ${wanted} to be separated from.`;
    throw new ContinuumError('conflict', cause, 'Worktrees of one repository always stay together.');
  }
  const split =
    staying.length > 0
      ? splitOff(core, project.id, staying, leaving, true)
      : splitProject(
          core,
          project.id,
          together(elsewhere),
          { ...partyOf(leaving), devices: [deviceId(core.store)] },
          true,
        );
  const from = readProject(core.store, project.id)?.name ?? project.name;
  return { name: split.project.name, from, commits: split.commits, memories: split.memories, unsorted: split.unsorted };
}

/** An earlier release took a shared first commit for proof. What it merged is split before anything is answered or sent. */
export async function checkUpgradedStore(core: Core): Promise<void> {
  await withLock(core.paths.home, 'projects', async () => {
    if (readMeta(core.store, PROJECTS_CHECKED)) return;
    for (const { id } of listProjects(core.store)) await checkFolders(core, id);
    checkDevices(core);
    writeMeta(core.store, PROJECTS_CHECKED, 'yes');
  });
}
