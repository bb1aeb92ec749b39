import type { Core } from '../../base/core/core.ts';
import { eventsOf } from '../../base/log/events.ts';
import { hasEvent, lastEventOf } from '../../base/log/read.ts';
import { deviceId, readMeta, writeMeta } from '../../base/store/meta.ts';
import type { Store } from '../../base/store/store.ts';
import { compare, plainlySame, type Witness } from '../../learn/identity/same-repository.ts';
import { historyFrom } from '../../learn/identity/witnesses.ts';
import { commitSubject } from '../../records/commits/commit.ts';
import { commitIds, hasCommit, subjectFor } from '../../records/commits/read.ts';
import { carriersOf, ownMemories } from '../../records/memories/own.ts';
import { wasMoved } from '../../records/memories/read.ts';
import { apartPairs, clonesOf, isImplied, isOffered, type KnownClone } from '../../records/projects/clones.ts';
import { listProjects } from '../../records/projects/project.ts';
import { descendants, type Party } from './apportion.ts';
import { NOTHING, relocate } from './relocate.ts';
import { splitProject } from './split.ts';

/** Which devices read each of a project's commits from a repository. */
function readBy(store: Store, project: string): Map<string, string[]> {
  const readings = commitIds(store, project).flatMap((id) =>
    eventsOf(store, subjectFor(store, project, id)).flatMap(({ type, device }) =>
      type === 'commit.recorded' ? { device, id } : [],
    ),
  );
  return new Map(
    [...Map.groupBy(readings, ({ device }) => device)].map(([device, all]) => [device, all.map(({ id }) => id)]),
  );
}

const ownClones = (store: Store, project: string): KnownClone[] =>
  clonesOf(store, project).filter((clone) => !isOffered(clone));

/** A project as each computer has it. One on an earlier release comes first, since it cannot follow a split. */
export function devicesOf(store: Store, project: string): Party[] {
  const commits = readBy(store, project);
  const clones = ownClones(store, project).toSorted((a, b) => Number(isImplied(b)) - Number(isImplied(a)));
  return [...Map.groupBy(clones, ({ device }) => device)].map(([device, own]) => ({
    clones: own,
    histories: [historyFrom(store, project, commits.get(device) ?? [])],
    paths: [],
    trees: [],
    devices: [device],
    since: 0,
  }));
}

export function together(parties: readonly Party[]): Party {
  const all = <K extends Exclude<keyof Party, 'since'>>(key: K): Party[K][number][] =>
    parties.flatMap((party): Party[K][number][] => [...party[key]]);
  const [clones, histories, devices] = [all('clones'), all('histories'), all('devices')];
  return { clones, histories, devices, paths: [], trees: [], since: 0 };
}

const witnesses = ({ clones, histories }: Party): Witness[] =>
  histories.flatMap((history) => clones.map((clone) => ({ ...clone, history })));

/** Two computers that each track one child of a starter give both the same id. */
function splitByDevice(core: Core, project: string): void {
  const { store } = core;
  const clones = ownClones(store, project);
  if (clones.every((a) => clones.every((b) => a.device === b.device || plainlySame(a, b)))) return;
  const cursor = `projects.compared.${project}`;
  const seen = Number(readMeta(store, cursor) ?? 0);
  if (lastEventOf(store, project, seen) === seen) return;
  // Less is known of another computer than of a folder, so doubt alone parts nothing that is already together.
  const fits = (a: Party, b: Party): boolean =>
    witnesses(a).some((one) => witnesses(b).some((other) => compare(one, other) !== 'apart'));
  const groups: Party[][] = [];
  for (const party of devicesOf(store, project)) {
    const group = groups.find(
      (members) =>
        members.some((member) => fits(member, party) && hasWork(member)) ||
        members.every((member) => fits(member, party)),
    );
    if (group) group.push(party);
    else groups.push([party]);
  }
  while (groups.length > 1) {
    const leaving = together(groups.pop() ?? []);
    splitProject(core, project, together(groups.flat()), leaving);
  }
  writeMeta(store, cursor, String(lastEventOf(store, project, seen)));
}

/** A computer that has read no commit of its own fits anything. */
const hasWork = ({ histories }: Party): boolean => histories.some(({ head }) => head !== undefined);

/** A computer that has not heard of a split, or is on an earlier release, goes on reading into the old project. */
function sweep(core: Core, from: string, to: string): void {
  const { store } = core;
  const cursor = `projects.swept.${from}.${to}`;
  const seen = Number(readMeta(store, cursor) ?? 0);
  if (lastEventOf(store, from, seen) === seen) return;
  const left = (id: string): boolean =>
    hasEvent(store, commitSubject(from, id), 'commit.moved') && hasCommit(store, to, id) && !hasCommit(store, from, id);
  // What this computer read, it read from a folder that it had held against the rule.
  const mine = new Set(readBy(store, from).get(deviceId(store)));
  const recent = commitIds(store, from).filter((id) => !mine.has(id));
  const moved = descendants(store, from, recent, left);
  if (moved.size > 0) for (const id of historyFrom(store, from, mine).reach) moved.delete(id);
  const memories = [...moved]
    .flatMap((id) => ownMemories(store, from, id))
    .filter(
      (memory) =>
        !wasMoved(store, memory.id) && carriersOf(memory).every((id) => moved.has(id) || !hasCommit(store, from, id)),
    );
  relocate(core, from, to, { ...NOTHING, moved }, { ...NOTHING, moved: new Set(memories.map(({ id }) => id)) });
  writeMeta(store, cursor, String(lastEventOf(store, from, seen)));
}

/** Keeps apart what other computers have put into one project. It reads only the log. */
export function checkDevices(core: Core): void {
  const { store } = core;
  store.write(() => {
    for (const { id } of listProjects(store)) splitByDevice(core, id);
    for (const [from, to] of apartPairs(store)) sweep(core, from, to);
  });
}
