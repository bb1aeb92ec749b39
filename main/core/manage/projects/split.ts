import { describeUnsorted, plural } from '../../../../shared/format.ts';
import type { Core } from '../../base/core/core.ts';
import { sameRemote } from '../../base/git/remote.ts';
import { withdrawFilePassages } from '../../learn/code/erasers.ts';
import { restartEvolution } from '../../learn/evolution/erasers.ts';
import { foundProject, freeId, freeName } from '../../learn/identity/found.ts';
import type { FolderHistory } from '../../learn/identity/observe.ts';
import { bestMatch, sameRepository, type Side } from '../../learn/identity/same-repository.ts';
import { storedWitnesses } from '../../learn/identity/witnesses.ts';
import { clonesOf, described, dropClones, keptApart } from '../../records/projects/clones.ts';
import { describeProject, namedProject, sameName } from '../../records/projects/naming.ts';
import { listProjects, readProject, type Project } from '../../records/projects/project.ts';
import { apportion, type Party } from './apportion.ts';
import { NOTHING, relocate } from './relocate.ts';
import { followClones, keepExcluded } from './settings.ts';

export interface Split {
  readonly project: Project;
  readonly commits: number;
  readonly memories: number;
  /** Where the notes went that could be either's, and how many. */
  readonly unsorted?: { readonly name: string; readonly memories: number };
}

function targetOf(core: Core, from: Project, staying: Party, leaving: Party, forced: boolean): Project {
  const { store } = core;
  const [first] = leaving.clones as [Side];
  const [history] = leaving.histories as [FolderHistory];
  const clones = leaving.clones.map((clone) => ({ ...clone, bond: undefined }));
  const witnesses = clones.map((clone) => ({ ...clone, history }));
  const matches = listProjects(store).filter(
    ({ id }) => !forced && id !== from.id && sameRepository(witnesses, storedWitnesses(store, id)),
  );
  const known = bestMatch(clones, matches, ({ id }) => clonesOf(store, id));
  // Of two computers that named one project, the later one had its way.
  const kept = staying.clones[0]?.name;
  if (kept && sameName(from.name, first.name) && !sameName(kept, first.name)) {
    describeProject(core, from.id, { name: freeName(store, kept) });
  }
  if (known) {
    const entries = clones.map((clone) => [clone.key, described(clone)] as const);
    describeProject(core, known.id, {
      clones: Object.fromEntries(entries),
      apartFrom: { [from.id]: true },
      splitFrom: from.id,
    });
    return known;
  }
  const root = first.base ?? from.id;
  const [id, name] = [freeId(store, root, first), freeName(store, first.name, leaving.paths[0])];
  return foundProject(core, { id, name, root, clones, apartFrom: [from.id], splitFrom: from.id });
}

/** A project for notes that could be either repository's. No team has it, and no `CONTINUUM.md` shows it. */
function setAside(core: Core, from: Project, notes: ReadonlySet<string>): Split['unsorted'] {
  if (notes.size === 0) return undefined;
  let project = namedProject(core, `${from.name}-unsorted`);
  // An earlier one may have been joined to a repository since.
  for (let count = 2; project.roots.length > 0; count++) project = namedProject(core, `${from.name}-unsorted-${count}`);
  keepExcluded(core, from.id, project.id);
  relocate(core, from.id, project.id, NOTHING, { ...NOTHING, moved: notes });
  return { name: project.name, memories: notes.size };
}

/** Takes one repository out of a project that holds two. `forced` is the user's word against the evidence. */
export function splitProject(core: Core, id: string, staying: Party, leaving: Party, forced = false): Split {
  const { store } = core;
  const split = store.write((): Split => {
    const from = readProject(store, id) as Project;
    const { commits, memories, unsorted } = apportion(store, id, staying, leaving);
    const project = targetOf(core, from, staying, leaving, forced);
    keepExcluded(core, id, project.id);
    // What the leaving computers told apart from this project, they told apart from their own repository.
    for (const other of forced ? [] : keptApart(store, id)) {
      const theirs = clonesOf(store, other).every(({ device }) => leaving.devices.includes(device));
      if (theirs && other !== project.id)
        describeProject(core, other, { apartFrom: { [id]: false, [project.id]: true } });
    }
    dropClones(
      core,
      id,
      leaving.clones.map(({ key }) => key),
    );
    // An earlier release would merge the two again if this one kept the other's remote.
    const remote = staying.clones[0]?.remote ?? null;
    if (!leaving.clones.some((clone) => sameRemote(clone.remote, remote))) describeProject(core, id, { remote });
    relocate(core, id, project.id, commits, memories);
    withdrawFilePassages(core, id);
    for (const each of [id, project.id]) restartEvolution(store, each);
    const moved = { commits: commits.moved.size, memories: memories.moved.size };
    return { project, ...moved, unsorted: setAside(core, readProject(store, id) as Project, unsorted) };
  });
  if (!forced) core.notify({ type: 'message', level: 'warning', text: announcement(core, id, split) });
  followClones(core);
  core.notify({ type: 'changed' });
  return split;
}

function announcement({ store }: Core, id: string, { project, commits, memories, unsorted }: Split): string {
  const { name } = readProject(store, id) as Project;
  return [
    `${name} held two repositories, and was split: ${project.name} is now a separate project, with ${plural(commits, 'commit')} and ${plural(memories, 'memory')} of its own.`,
    unsorted && describeUnsorted(unsorted),
    `If they are one, run "continuum projects join ${name} ${project.name}".`,
  ]
    .filter(Boolean)
    .join(' ');
}
