import { hash } from 'node:crypto';
import { basename, dirname } from 'node:path';
import type { Core } from '../../base/core/core.ts';
import { sameRemote } from '../../base/git/remote.ts';
import { derivedId } from '../../base/log/ids.ts';
import { hasEvent } from '../../base/log/read.ts';
import type { Store } from '../../base/store/store.ts';
import { clonesOf, described } from '../../records/projects/clones.ts';
import { describeProject, sameName } from '../../records/projects/naming.ts';
import type { Clone } from '../../records/projects/patch.ts';
import {
  everyProject,
  listProjects,
  nextProjectId,
  readProject,
  type Project,
} from '../../records/projects/project.ts';
import type { Side } from './same-repository.ts';

/** Two repositories called `api` become `api` and `billing-api`, after the folder above the second. */
export function freeName(store: Store, wanted: string, dir?: string): string {
  const projects = listProjects(store);
  const taken = (name: string): boolean => projects.some((other) => other.roots.length && sameName(other.name, name));
  const qualified = dir ? `${basename(dirname(dir))}-${wanted}` : wanted;
  let name = taken(wanted) ? qualified : wanted;
  for (let count = 2; taken(name); count++) name = `${qualified}-${count}`;
  return name;
}

/** The first repository with a root takes the id that every computer gives it. Another is told by its remote or name. */
export function freeId(store: Store, root: string, { remote, name, forked }: Clone): string {
  const first = derivedId('p', 'root', root);
  const kin = everyProject(store).some(({ id }) => clonesOf(store, id).some(({ base }) => base === root));
  let id = kin ? derivedId('p', 'apart', root, (!forked && remote) || name) : first;
  while (hasEvent(store, id)) id = nextProjectId(id);
  return id;
}

export interface Founding {
  readonly id: string;
  readonly name: string;
  readonly root: string;
  readonly clones: readonly Side[];
  readonly apartFrom?: readonly string[];
  readonly splitFrom?: string;
}

/**
 * Makes a project. Earlier releases merge any two that share an entry of `roots` or their `remote`, so only the project
 * that is named after its root says what they are. Any other has a root that no repository has, and its clones say.
 */
export function foundProject(core: Core, { id, name, root, clones, apartFrom = [], splitFrom }: Founding): Project {
  const { store } = core;
  const remote = clones[0]?.remote ?? null;
  const first = id === derivedId('p', 'root', root) && apartFrom.length === 0;
  const claims = first && !listProjects(store).some((other) => sameRemote(other.remote, remote));
  describeProject(core, id, {
    name,
    roots: [claims ? root : hash('sha1', id)],
    remote: claims ? remote : null,
    clones: Object.fromEntries(clones.map((clone) => [clone.key, described(clone)])),
    apartFrom: Object.fromEntries(apartFrom.map((other) => [other, true])),
    splitFrom,
  });
  takeOverNotes(core, id, name);
  return readProject(store, id) as Project;
}

/** Notes that were kept under a bare name belong to the repository of that name. */
export function takeOverNotes(core: Core, id: string, name: string): void {
  const notes = listProjects(core.store).find((other) => other.roots.length === 0 && sameName(other.name, name));
  if (notes) describeProject(core, notes.id, { mergedInto: id });
}
