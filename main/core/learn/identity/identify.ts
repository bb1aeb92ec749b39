import type { Core } from '../../base/core/core.ts';
import { birthOf, listCommits } from '../../base/git/repository.ts';
import { deviceId, readMeta, writeMeta } from '../../base/store/meta.ts';
import {
  birthKey,
  isReborn,
  openTracked,
  readCheckout,
  saveCheckout,
  type Checkout,
  type OpenCheckout,
} from '../../records/projects/checkouts.ts';
import { clonesOf, described, dropClones, saveMembership, type KnownClone } from '../../records/projects/clones.ts';
import { describeProject, namedProject } from '../../records/projects/naming.ts';
import { listProjects, type Project } from '../../records/projects/project.ts';
import { foundProject, freeId, freeName, takeOverNotes } from './found.ts';
import { cloneKey, observe, readHistory, type Observed } from './observe.ts';
import { bestMatch, related, sameRepository, type Side } from './same-repository.ts';
import { liveWitnesses } from './witnesses.ts';

/** The projects that have anything in common with a repository, and the one that it is. */
async function findKin(core: Core, seen: Observed): Promise<{ kin: Project[]; known?: Project }> {
  const { store } = core;
  const clones = (project: Project): KnownClone[] => clonesOf(store, project.id);
  const kin = listProjects(store).filter((project) => clones(project).some((clone) => related(seen, clone)));
  const itself = kin.find((project) => clones(project).some(({ key }) => key === seen.key));
  if (itself || kin.length === 0) return { kin, known: itself };
  const witness = { ...seen, history: await readHistory(seen) };
  const matches: Project[] = [];
  for (const project of kin)
    if (sameRepository([witness], await liveWitnesses(core, project.id))) matches.push(project);
  return { kin, known: bestMatch([seen], matches, clones) };
}

/** Finds or makes the project of a repository. */
async function identifyProject(core: Core, seen: Observed, wanted: string): Promise<Project> {
  const { store } = core;
  const { repository, head = '' } = seen;
  const { kin, known } = await findKin(core, seen);
  if (known) {
    store.write(() => takeOverNotes(core, known.id, known.name));
    return known;
  }
  const root = seen.base ?? (await listCommits(repository, [head], '--max-parents=0', '--first-parent'))[0] ?? head;
  return store.write(() => {
    // Another process may have met the same folder meanwhile.
    const made = listProjects(store).find(({ id }) => clonesOf(store, id).some(({ key }) => key === seen.key));
    if (made) return made;
    const [id, name] = [freeId(store, root, seen), freeName(store, wanted, repository.dir)];
    const [first] = kin;
    if (first) {
      const text = `${name} shares its beginning or its remote with ${first.name}, but may be another repository, so they are kept apart. If they are one, run "continuum projects join ${first.name} ${name}".`;
      core.notify({ type: 'message', level: 'info', text });
    }
    const apartFrom = kin.map((other) => other.id);
    return foundProject(core, { id, name, root, clones: [seen], apartFrom });
  });
}

/** Keeps what the log says of a clone up to date. It replaces what an earlier release implied of this computer. */
export function describeClone(core: Core, project: string, seen: Side): void {
  const { store } = core;
  const before = clonesOf(store, project).find(({ key }) => key === seen.key);
  const clone = described(seen);
  if (before && JSON.stringify(described(before)) === JSON.stringify(clone)) return;
  store.write(() => {
    describeProject(core, project, { clones: { [seen.key]: clone } });
    dropClones(core, project, [`device:${deviceId(store)}`]);
  });
}

/** Opens a folder's repository, and works out its project the first time that it has a commit. */
export async function openCheckout(core: Core, checkout: Checkout): Promise<OpenCheckout> {
  const { store } = core;
  const { path, name } = checkout;
  const repository = await openTracked(core, path);
  const known = checkout.project?.roots.length && !isReborn(store, path, repository) ? checkout.project : undefined;
  let project = known;
  if (!project) {
    const key = cloneKey(repository);
    const before = listProjects(store).flatMap(({ id }) => clonesOf(store, id).filter((clone) => clone.key === key));
    const seen = await observe(repository, key, before[0]);
    project = seen
      ? await identifyProject(core, seen, name)
      : store.write(() => namedProject(core, freeName(store, name, repository.dir)));
    if (seen) {
      describeClone(core, project.id, seen);
      saveMembership(store, path, { key, since: core.now() });
    }
  }
  const row = readCheckout(core, path);
  if (known && row?.name !== name && known.name !== name) {
    describeProject(core, known.id, { name });
    project = { ...known, name };
  }
  if (row?.project !== project.id || row.name !== name) {
    saveCheckout(core, path, project.id, name);
  }
  const birth = birthOf(repository);
  if (readMeta(store, birthKey(path)) !== birth) writeMeta(store, birthKey(path), birth);
  return { ...checkout, project, repository, tips: row?.project === project.id ? checkout.tips : null };
}
