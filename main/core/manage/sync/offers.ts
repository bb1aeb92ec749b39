import type { Core } from '../../base/core/core.ts';
import { derivedId } from '../../base/log/ids.ts';
import { hasEvent } from '../../base/log/read.ts';
import type { Store } from '../../base/store/store.ts';
import { foundProject, freeId, freeName } from '../../learn/identity/found.ts';
import {
  akinNames,
  bestMatch,
  compare,
  related,
  sameRepository,
  type Side,
  type Witness,
} from '../../learn/identity/same-repository.ts';
import { storedWitnesses } from '../../learn/identity/witnesses.ts';
import { hasCommit, newestCommits } from '../../records/commits/read.ts';
import { ownMemories } from '../../records/memories/own.ts';
import { readMemory } from '../../records/memories/read.ts';
import { clonesOf, isOffered, keptApart } from '../../records/projects/clones.ts';
import { describeProject, folderName, sameName } from '../../records/projects/naming.ts';
import { canonicalProject, listProjects, unforgottenId, type Project } from '../../records/projects/project.ts';
import { sharedProjectSchema, type Share, type SharedProject } from './share.ts';
import { safeName } from './team-receive.ts';

const RECENT = 30;

/** The first line of a team's segment. It gives neither a folder's name nor its path. */
export function offerOf(store: Store, project: Project): SharedProject {
  const clones = clonesOf(store, project.id).filter((clone) => !isOffered(clone));
  // An earlier release takes any project with one of these roots for its own, so they go only where none is in doubt.
  const bases = keptApart(store, project.id).size > 0 ? [] : clones.flatMap(({ base }) => base ?? []);
  return sharedProjectSchema.parse({
    ...project,
    roots: [...new Set([...project.roots, ...bases])],
    clones: clones.length > 0 ? clones : undefined,
    recent: newestCommits(store, project.id, RECENT),
  });
}

/** An earlier release names no commits in its offer, but its memories do. */
export function withRecent(offered: SharedProject, shares: readonly Share[]): SharedProject {
  if (offered.recent) return offered;
  const commits = shares.flatMap((share) => (share.type === 'memory' && share.memory.source.commit) || []);
  return { ...offered, recent: [...new Set(commits.reverse())].slice(0, RECENT) };
}

function witnessesOf({ id, name, roots, remote, clones, recent = [] }: SharedProject): Witness[] {
  const history = { head: recent[0], tips: recent.slice(0, 1), has: (commit: string) => recent.includes(commit) };
  const owns = remote !== null && akinNames(folderName(remote), name);
  return (clones ?? [{ base: roots[0] ?? null, remote, owns }]).map((clone, place) => ({
    ...clone,
    name: safeName(name),
    key: `team:${derivedId('k', id, name, remote ?? '', String(place))}`,
    history,
  }));
}

/** Projects match by repository. A name counts only where one side has no repository, and an id alone never does. */
function isOffer(store: Store, local: Project, offered: SharedProject): boolean {
  const sameId = local.id === canonicalProject(store, offered.id);
  if (local.roots.length === 0 || offered.roots.length === 0) return sameId || sameName(local.name, offered.name);
  // The team knows the project by its name, whatever its folders are called.
  const ours = storedWitnesses(store, local.id).flatMap((clone) => [clone, { ...clone, name: local.name }]);
  const theirs = witnessesOf(offered);
  if (sameRepository(ours, theirs)) return true;
  // An earlier release says nothing of where it was cloned from. It is ours if it offers commits, and none that we lack.
  const { clones, recent = [] } = offered;
  const known = recent.length > 0 && recent.every((commit) => hasCommit(store, local.id, commit));
  return !clones && sameId && known && ours.every((a) => theirs.every((b) => compare(a, b) !== 'apart'));
}

/** Which of some projects an offer is. It is none of them if another project of this computer fits it better. */
export function matchOffer(store: Store, among: readonly Project[], offered: SharedProject): Project | undefined {
  const twin = localTwin(store, offered);
  return among.find(({ id }) => id === twin?.id);
}

/** The project of this computer that an offer would turn out to be, whatever the offer calls itself. */
export function localTwin(store: Store, offered: SharedProject): Project | undefined {
  const matches = listProjects(store).filter((project) => isOffer(store, project, offered));
  const repositories = matches.filter(({ roots }) => roots.length > 0);
  const named = (project: Project): Side[] => [
    { key: project.id, name: project.name, base: null, remote: null },
    ...clonesOf(store, project.id),
  ];
  return bestMatch(witnessesOf(offered), repositories.length > 0 ? repositories : matches, named);
}

/** Makes a project that so far only teammates have. It must have no twin, which would be shared unasked. */
export function adoptProject(core: Core, offered: SharedProject): string {
  const { store } = core;
  const clones = witnessesOf(offered);
  const [first] = clones;
  const root = first?.base ?? offered.roots[0];
  const name = safeName(offered.name);
  if (!first || !root) {
    const id = unforgottenId(store, offered.id);
    describeProject(core, id, { name });
    return id;
  }
  // A repository of this computer that began from the same starter may have its id.
  const id = hasEvent(store, offered.id) ? freeId(store, root, first) : offered.id;
  const kin = listProjects(store).filter((other) => clonesOf(store, other.id).some((clone) => related(first, clone)));
  const apartFrom = kin.map((other) => other.id);
  return foundProject(core, { id, name: freeName(store, name), root, clones, apartFrom }).id;
}

/** A teammate whose project has another id has other ids for the memories of the same commits. */
export function localId(store: Store, project: string, share: Share): string {
  const known = readMemory(store, share.id);
  if (share.type !== 'memory' || known?.project === project) return share.id;
  const { source, derived } = share.memory;
  const twin = ownMemories(store, project, source.commit ?? '').find(
    (own) =>
      source.type === 'commit' &&
      own.origin === 'rules' &&
      own.derived === derived &&
      own.source.quote === source.quote,
  );
  return twin?.id ?? share.id;
}
