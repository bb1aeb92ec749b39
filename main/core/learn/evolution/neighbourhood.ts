import type { Core } from '../../base/core/core.ts';
import { isMain } from '../../base/git/branches.ts';
import type { CommitRecord } from '../../records/commits/commit.ts';
import { commitsAlteringDependencies, commitsStartingWith, readCommit } from '../../records/commits/read.ts';
import { selectLinks } from '../../records/memories/links.ts';
import { countMemories, selectMemories } from '../../records/memories/query.ts';
import { memoriesOfCommit, readMemory } from '../../records/memories/read.ts';
import type { MemoryState } from '../../records/memories/state.ts';
import { findMemories } from '../../records/search/search.ts';
import { titleOf } from '../../text/message.ts';
import { remember } from './change.ts';
import type { Excerpt } from './history.ts';
import type { Run } from './run.ts';
import type { Suspect } from './suspects.ts';

/** How many of the latest ancestors are always read. A history of up to twice as many is read whole. */
const RECENT = 300;
/** For more new commits than this, reading the whole history once is less work. */
const FEW = 10;
const FILES = 40;
const PER_FILE = 30;
const PER_QUERY = 60;

type Read = (id: string) => CommitRecord | undefined;

const timeOf = ({ date }: CommitRecord): number => Date.parse(date);

/** The commits of some memories, and of those that replaced them: what was given up once is not given up again. */
function commitsOf({ store }: Core, memories: readonly MemoryState[]): string[] {
  const successors = memories.flatMap(({ supersededBy }) => (supersededBy && readMemory(store, supersededBy)) || []);
  return [...memories, ...successors].flatMap(({ source }) => source.commit ?? []);
}

/** Walks back from some commits, newest first. `until` is the time of the newest ancestor that it left out. */
function walkBack(read: Read, from: readonly string[]): { recent: Set<string>; until: number } {
  const [recent, met] = [new Set(from), new Set(from)];
  const waiting = from.flatMap((id) => read(id) ?? []);
  for (let left = RECENT + from.length; left > 0 && waiting.length > 0; left--) {
    const { id, parents } = waiting.sort((a, b) => timeOf(a) - timeOf(b)).pop() as CommitRecord;
    recent.add(id);
    for (const parent of parents.filter((one) => !met.has(one))) {
      met.add(parent);
      waiting.push(...[read(parent) ?? []].flat());
    }
  }
  return { recent, until: Math.max(...waiting.map(timeOf)) };
}

/** The latest commits of some files and the first, through their renames. */
function ofFiles({ core, project }: Run, read: Read, commit: CommitRecord): string[] {
  const paths = new Set(commit.files.slice(0, FILES).flatMap(({ path, from }) => (from ? [path, from] : path)));
  const found: string[] = [];
  for (const path of paths) {
    const filter = { projects: [project], path, until: timeOf(commit) };
    const latest = selectMemories(core.store, filter, { limit: PER_FILE });
    const first = latest.length < PER_FILE ? [] : selectMemories(core.store, filter, { limit: 3, oldestFirst: true });
    for (const id of commitsOf(core, [...latest, ...first])) {
      found.push(id);
      const from = read(id)?.files.find((file) => file.path === path)?.from;
      if (from && paths.size < 2 * FILES) paths.add(from);
    }
  }
  return found;
}

/** The commits that a message names, and those that are about what it gives up. */
async function ofWords({ core, project }: Run, { message, allusions }: Suspect): Promise<string[]> {
  const references = [...(allusions?.reverts ?? []), ...(allusions?.blames ?? [])];
  const { ids = [], words = [] } = Object.groupBy(references, (one) => (/^[0-9a-f]{7,}$/.test(one) ? 'ids' : 'words'));
  const found = ids.flatMap((start) => commitsStartingWith(core.store, project, start).map(({ id }) => id));
  for (const text of [...words, ...(allusions?.intent ? [allusions.intent.thing || titleOf(message)] : [])]) {
    const query = { text, filter: { projects: [project] }, limit: PER_QUERY, mode: 'keyword' } as const;
    found.push(
      ...commitsOf(
        core,
        (await findMemories(core, query)).hits.map(({ memory }) => memory),
      ),
    );
  }
  return found;
}

/**
 * The part of a long history that a few new commits may bear on: their latest ancestors, and the older commits of the
 * main line that share their files, their words or their concern with dependencies.
 */
async function neighbourhoodOf(
  run: Run,
  read: Read,
  suspects: ReadonlyMap<string, Suspect>,
): Promise<Excerpt | undefined> {
  const { core, project, places } = run;
  const { recent, until } = walkBack(read, [...suspects.keys()]);
  const related = new Set<string>();
  const relate = (ids: readonly string[]): void => ids.forEach((id) => related.add(id));
  for (const [id, suspect] of suspects) {
    const commit = read(id);
    if (commit) relate(ofFiles(run, read, commit));
    if (commit?.dependencies.length) relate(commitsAlteringDependencies(core.store, project));
    relate(await ofWords(run, suspect));
    // It undoes all that the merge brought in.
    const named = suspect.allusions?.reverts.flatMap((reference) => read(reference) ?? []) ?? [];
    if (named.some((one) => one.parents.length > 1 && !one.parents.every((parent) => recent.has(parent))))
      return undefined;
  }

  const records = [...new Set([...recent, ...related])].flatMap((id) => read(id) ?? []);
  const older = records.filter((one) => !recent.has(one.id) && timeOf(one) <= until && isMain(places.get(one.id)));
  return { records, older: older.sort((a, b) => timeOf(b) - timeOf(a)).map(({ id }) => id) };
}

/** What has to be read of the history to judge some commits, or nothing for all of it. */
export async function excerptFor(run: Run, suspects: ReadonlyMap<string, Suspect>): Promise<Excerpt | undefined> {
  const { core, project } = run;
  const read = remember((id: string) => readCommit(core.store, project, id));
  if ([...suspects.values()].every(({ near }) => near))
    return { records: [...suspects].flatMap(([id, { near = [] }]) => [id, ...near].flatMap((one) => read(one) ?? [])) };
  const isLong = countMemories(core.store, { projects: [project] }, 2 * RECENT) === 2 * RECENT;
  // A link that was made from the whole history is not withdrawn on the strength of a part.
  const isLinked = (commit: string): boolean =>
    memoriesOfCommit(core.store, project, commit).some(
      ({ id }) => selectLinks(core.store, { newer: id, type: 'supersedes' }).length > 0,
    );
  return isLong && suspects.size <= FEW && ![...suspects.keys()].some(isLinked)
    ? neighbourhoodOf(run, read, suspects)
    : undefined;
}
