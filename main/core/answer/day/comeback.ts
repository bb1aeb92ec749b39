import type { Core } from '../../base/core/core.ts';
import { importance } from '../../records/memories/activation.ts';
import { isChore, isServable } from '../../records/memories/quality.ts';
import { selectMemories } from '../../records/memories/query.ts';
import { memoriesOfCommit } from '../../records/memories/read.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { isCode, isSource } from '../../text/file-roles.ts';
import { isAway, type Day } from './clock.ts';

/** What fits the gap since the user last worked. */
export interface Comeback {
  readonly heading: string;
  readonly memories: readonly StoredMemory[];
}

const SHOWN = { break: 3, night: 5, weeks: 6 };
/** The code that they work on is that of so many of their commits, in so many files. */
const OWN = { commits: 100, files: 60 };

function memoriesOf({ store }: Core, commits: Day['commits']): StoredMemory[] {
  const all = commits.flatMap(({ project, id }) =>
    memoriesOfCommit(store, project, id).filter(({ primary, noise }) => primary && !noise),
  );
  return [...new Map(all.map((memory) => [memory.id, memory])).values()];
}

/** The explained changes to their files since they left. None is theirs, or they would not have been away. */
function decidedMeanwhile(core: Core, own: readonly StoredMemory[], since: number): StoredMemory[] {
  const touched = own.flatMap(({ project, source }) => source.files.filter(isCode).map((path) => ({ project, path })));
  const files = [...Map.groupBy(touched, ({ project, path }) => `${project} ${path}`).values()]
    .sort((a, b) => b.length - a.length)
    .slice(0, OWN.files);
  const found = new Map<string, { memory: StoredMemory; nearness: number }>();
  for (const [{ project, path } = { project: '', path: '' }, ...again] of files) {
    for (const memory of selectMemories(
      core.store,
      { projects: [project], path, since: since + 1, status: 'active' },
      { limit: 20 },
    )) {
      if (memory.kind === 'change' || !memory.primary || memory.branch || !isServable(memory) || isChore(memory))
        continue;
      found.set(memory.id, {
        memory,
        nearness: (found.get(memory.id)?.nearness ?? 0) + (again.length + 1) / memory.source.files.length,
      });
    }
  }
  const merit = ({ memory, nearness }: { memory: StoredMemory; nearness: number }): number =>
    importance(memory) + Math.log(1 + nearness);
  return [...found.values()].sort((a, b) => merit(b) - merit(a)).map(({ memory }) => memory);
}

/** Nothing while they are at work, or when nothing of theirs is known. */
export function comebackOf(core: Core, day: Day, projects: readonly string[] | null): Comeback | undefined {
  const isInScope = ({ project }: Day['commits'][number]): boolean => projects?.includes(project) ?? true;
  const [commits, stretch] = [day.commits.filter(isInScope), day.stretch.filter(isInScope)];
  const [last] = commits;
  if (!last || day.gap === null) return undefined;
  // They may have been at work all along, but elsewhere.
  const gap = isAway(core.now(), last.time) ? 'weeks' : day.gap;
  const others =
    gap === 'weeks' ? decidedMeanwhile(core, memoriesOf(core, commits.slice(0, OWN.commits)), last.time) : [];
  if (others.length > 0)
    return { heading: 'Decided in your code while you were away', memories: others.slice(0, SHOWN.weeks) };
  if (gap === 'working') return undefined;
  const memories = memoriesOf(
    core,
    gap === 'break'
      ? stretch.slice(0, SHOWN.break)
      : commits.filter(({ date }) => date.slice(0, 10) === last.date.slice(0, 10)).slice(0, SHOWN.night),
  );
  return memories.length > 0
    ? { heading: gap === 'break' ? 'In hand before your break' : 'Where you stopped', memories }
    : undefined;
}

/** The code that the user is working on, or was before a break. */
export function filesInHand(core: Core, { gap, stretch }: Day): Set<string> {
  const commits = gap === 'working' || gap === 'break' ? stretch.slice(0, SHOWN.night) : [];
  return new Set(memoriesOf(core, commits).flatMap(({ source }) => source.files.filter(isSource)));
}
