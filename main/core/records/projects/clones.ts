import type { Core } from '../../base/core/core.ts';
import { eventsOf } from '../../base/log/events.ts';
import { readJsonMeta, writeMeta } from '../../base/store/meta.ts';
import type { Store } from '../../base/store/store.ts';
import { describeProject, folderName, sameName } from './naming.ts';
import type { Clone, ProjectPatch } from './patch.ts';
import { canonicalProject, everyProject, idsOfProject } from './project.ts';

export interface KnownClone extends Clone {
  readonly key: string;
  /** The device that last described it. */
  readonly device: string;
}

/** Earlier releases describe no clones, so what each of their devices said of the project stands for one. */
export const isImplied = ({ key }: Pick<KnownClone, 'key'>): boolean => key.startsWith('device:');

/** A teammate's, from an offer. */
export const isOffered = ({ key }: Pick<KnownClone, 'key'>): boolean => key.startsWith('team:');

function patchesOf(store: Store, id: string): { device: string; patch: ProjectPatch }[] {
  return eventsOf(store, id).map(({ device, payload }) => ({
    device,
    patch: JSON.parse(payload ?? '{}') as ProjectPatch,
  }));
}

/** The clones that one id's own events describe, the first known first. */
export function foldClones(store: Store, id: string): KnownClone[] {
  const clones = new Map<string, KnownClone>();
  for (const { device, patch } of patchesOf(store, id)) {
    const { name, roots: [base] = [], remote = null } = patch;
    if (!patch.clones && name && base) {
      const key = `device:${device}`;
      const owns = remote !== null && sameName(folderName(remote), name);
      clones.set(key, { key, device, name, base: clones.get(key)?.base ?? base, remote, owns });
    }
    for (const [key, clone] of Object.entries(patch.clones ?? {})) {
      if (clone) clones.set(key, { ...clone, key, device });
      else clones.delete(key);
    }
  }
  return [...clones.values()];
}

/** With those of the projects that were merged into it, where it has not described them since. */
export function clonesOf(store: Store, project: string): KnownClone[] {
  const clones = idsOfProject(store, project).flatMap((id) => foldClones(store, id));
  return clones.filter((clone, place) => clones.findIndex(({ key }) => key === clone.key) === place);
}

/** The fields that go into the log. */
export function described({ name, base, remote, former, place, source, owns, forked, bond }: Clone): Clone {
  const flags = { owns: owns || undefined, forked: forked || undefined };
  return { name, base, remote, former: former?.length ? former : undefined, place, source, ...flags, bond };
}

export function dropClones(core: Core, project: string, keys: readonly string[]): void {
  for (const id of idsOfProject(core.store, project)) {
    const held = foldClones(core.store, id).filter(({ key }) => keys.includes(key));
    if (held.length > 0) describeProject(core, id, { clones: Object.fromEntries(held.map(({ key }) => [key, null])) });
  }
}

/** Each two projects that were told apart, both ways round. Only the user joins such two. */
export function apartPairs(store: Store): [string, string][] {
  return everyProject(store).flatMap(({ id }) =>
    [...new Map(patchesOf(store, id).flatMap(({ patch }) => Object.entries(patch.apartFrom ?? {})))].flatMap(
      ([other, apart]): [string, string][] => {
        const [a, b] = [canonicalProject(store, id), canonicalProject(store, other)];
        return a === b || !apart
          ? []
          : [
              [a, b],
              [b, a],
            ];
      },
    ),
  );
}

export function keptApart(store: Store, project: string): Set<string> {
  return new Set(apartPairs(store).flatMap(([a, b]) => (a === project ? b : [])));
}

/** Every id under which a project's knowledge has been kept: its own, and those of projects that it was taken out of. */
export function lineageOf(store: Store, project: string): string[] {
  const ids = new Set([project]);
  for (const id of ids) {
    for (const merged of idsOfProject(store, canonicalProject(store, id))) ids.add(merged);
    for (const { patch } of patchesOf(store, id)) if (patch.splitFrom) ids.add(patch.splitFrom);
  }
  return [...ids];
}

/** The clone that a folder of this computer is, and since when it has been in its project. */
export interface Membership {
  readonly key: string;
  readonly since: number;
}

export function readMembership(store: Store, path: string): Membership | undefined {
  return readJsonMeta<Membership>(store, `checkout.clone.${path}`);
}

export function saveMembership(store: Store, path: string, membership: Membership): void {
  writeMeta(store, `checkout.clone.${path}`, JSON.stringify(membership));
}

/** Set once the projects that an earlier release made have been held against today's rule. */
export const PROJECTS_CHECKED = 'projects.checked';
