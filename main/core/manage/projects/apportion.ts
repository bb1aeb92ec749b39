import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { LIMITS } from '../../../../shared/limits.ts';
import type { Source } from '../../../../shared/memory.ts';
import { eventsOf } from '../../base/log/events.ts';
import type { Store } from '../../base/store/store.ts';
import type { FolderHistory } from '../../learn/identity/observe.ts';
import type { Side } from '../../learn/identity/same-repository.ts';
import { allCommits, commitIds, hasCommit, readCommit } from '../../records/commits/read.ts';
import { isAmong } from '../../records/gate/forgotten.ts';
import { carriersOf, wholeMemory } from '../../records/memories/own.ts';
import { selectMemories } from '../../records/memories/query.ts';
import { wasMoved } from '../../records/memories/read.ts';
import type { MemoryState } from '../../records/memories/state.ts';
import type { Portion } from './relocate.ts';

/** One of the repositories that a project turns out to hold. */
export interface Party {
  readonly clones: readonly Side[];
  readonly histories: readonly FolderHistory[];
  /** Its folders on this computer, and the work trees among them that may be read. */
  readonly paths: readonly string[];
  readonly trees: readonly string[];
  /** The devices that have it and not the other. */
  readonly devices: readonly string[];
  /** Nothing that was written before this time is its. */
  readonly since: number;
}

export interface Portions {
  readonly commits: Portion;
  readonly memories: Portion;
  /** Notes that nothing ties to either. */
  readonly unsorted: ReadonlySet<string>;
}

type Owner = 'stays' | 'leaves' | 'both';

const ownerOf = (stays: boolean, leaves: boolean): Owner | undefined =>
  stays ? (leaves ? 'both' : 'stays') : leaves ? 'leaves' : undefined;

/** Those of some commits that descend from others. */
export function descendants(
  store: Store,
  project: string,
  among: readonly string[],
  isFrom: (id: string) => boolean,
): Set<string> {
  const edges = among.flatMap((id) => readCommit(store, project, id)?.parents.map((parent) => ({ parent, id })) ?? []);
  const children = Map.groupBy(edges, ({ parent }) => parent);
  const found = new Set(edges.filter(({ parent }) => isFrom(parent)).map(({ id }) => id));
  for (const id of found) for (const child of children.get(id) ?? []) found.add(child.id);
  return found;
}

function apportionCommits(store: Store, project: string, staying: Party, leaving: Party): Portion {
  const reaches = ({ histories }: Party, id: string): boolean => histories.some(({ reach }) => reach.has(id));
  const had = ({ histories }: Party, id: string): boolean => histories.some((history) => history.has(id));
  const owners = Map.groupBy(
    commitIds(store, project),
    (id) => ownerOf(reaches(staying, id), reaches(leaving, id)) ?? ownerOf(had(staying, id), had(leaving, id)),
  );
  const moved = new Set(owners.get('leaves'));
  // What was thrown away, or read on another computer, goes with the commit that it builds on.
  for (const id of descendants(store, project, owners.get(undefined) ?? [], (parent) => moved.has(parent)))
    moved.add(id);
  return { moved, copied: new Set(owners.get('both')) };
}

/** Every memory of a project by its own events, also those that are shown as part of another. */
export function everyMemory(store: Store, project: string): MemoryState[] {
  return selectMemories(store, { projects: [project] }, { oldestFirst: true })
    .flatMap(({ id }) => wholeMemory(store, id))
    .filter(({ id }) => !wasMoved(store, id));
}

function says(tree: string, { path = '', quote }: Source): boolean {
  const file = join(tree, path);
  const stat = statSync(file, { throwIfNoEntry: false });
  if (!stat?.isFile() || stat.size > LIMITS.document) return false;
  const text = readFileSync(file, 'utf8');
  return text.includes(quote) || isAmong(quote, text);
}

/** Whose each commit and memory is. Only evidence decides, never a guess from the words. */
export function apportion(store: Store, project: string, staying: Party, leaving: Party): Portions {
  const commits = apportionCommits(store, project, staying, leaving);
  const filesOf = (wanted: (id: string) => boolean): Set<string> =>
    new Set(
      [...allCommits(store, project)]
        .filter(({ id }) => wanted(id))
        .flatMap(({ files }) => files.map(({ path }) => path)),
    );
  const files = new Map([
    [staying, filesOf((id) => !commits.moved.has(id))],
    [leaving, filesOf((id) => commits.moved.has(id) || commits.copied.has(id))],
  ]);
  const by = (test: (party: Party) => boolean): Owner | undefined => ownerOf(test(staying), test(leaving));
  const one = (owner: Owner | undefined): Owner | undefined => (owner === 'both' ? undefined : owner);

  const decide = (memory: MemoryState): Owner | undefined => {
    const { source } = memory;
    const carriers = carriersOf(memory).filter((id) => hasCommit(store, project, id));
    const byCommit = ownerOf(
      carriers.some((id) => !commits.moved.has(id)),
      carriers.some((id) => commits.moved.has(id) || commits.copied.has(id)),
    );
    if (source.type === 'commit' && byCommit) return byCommit;
    const named = source.path ? [source.path, ...source.files] : source.files;
    const holds = (party: Party, path: string): boolean =>
      !!files.get(party)?.has(path) || party.trees.some((tree) => existsSync(join(tree, path)));
    const [first] = eventsOf(store, memory.id);
    return (
      one(byCommit) ??
      (source.type === 'document' ? by(({ trees }) => trees.some((tree) => says(tree, source))) : undefined) ??
      one(by((party) => named.length > 0 && named.every((path) => holds(party, path)))) ??
      by(({ devices }) => devices.includes(first?.device ?? '')) ??
      // What a team sent stays with the project that the team has.
      (memory.origin === 'team' || (first?.time ?? 0) < leaving.since ? 'stays' : undefined)
    );
  };
  const owners = Map.groupBy(everyMemory(store, project), decide);
  const ids = (owner: Owner | undefined): Set<string> => new Set(owners.get(owner)?.map(({ id }) => id));
  return { commits, memories: { moved: ids('leaves'), copied: ids('both') }, unsorted: ids(undefined) };
}
