import { setImmediate as yieldToEvents } from 'node:timers/promises';
import type { Insight } from '../../../../shared/contract/evolution.ts';
import { clip } from '../../../../shared/format.ts';
import type { Kind } from '../../../../shared/memory.ts';
import type { Core } from '../../base/core/core.ts';
import { readJsonMeta, writeMeta } from '../../base/store/meta.ts';
import { activation } from '../../records/memories/activation.ts';
import { present } from '../../records/memories/present.ts';
import { isChore, isForUsers, isHousekeeping, isNote, isStated, standsAlone } from '../../records/memories/quality.ts';
import { countMemories, selectMemories } from '../../records/memories/query.ts';
import { lastMemoryNumber, readMemory } from '../../records/memories/read.ts';
import type { MemoryState, StoredMemory } from '../../records/memories/state.ts';
import { listCheckouts } from '../../records/projects/checkouts.ts';
import { visibleProjects } from '../../records/projects/resolve.ts';
import type { Hit } from '../../records/search/query.ts';
import { countUnembedded } from '../../records/search/vectors/queue.ts';
import { storedSimilarity } from '../../records/search/vectors/vectors.ts';
import { splitFirst } from '../../text/sentences.ts';
import { technologiesNamed } from '../../text/technologies.ts';
import { overlap, termsOf } from '../../text/words.ts';
import { describeRelevance, relevanceOf, strength, technologiesAbout, type Relevance } from './relevance.ts';

const RECENT = 12;
const CANDIDATES = 30;
const KEPT = 16;
const PREPARED = 3;
const LESSON_KINDS: readonly Kind[] = [
  'decision',
  'pattern',
  'gotcha',
  'constraint',
  'rejected',
  'principle',
  'preference',
  'fact',
];

interface Match {
  readonly lesson: StoredMemory;
  readonly relevance: Relevance;
  readonly score: number;
  /** The recent work that it bears on. */
  readonly work?: StoredMemory;
}

/** What a project learned still holds for others after its own code is gone. */
function isLesson(memory: MemoryState): boolean {
  const { kind, status, noise, branch, reason } = memory;
  const holds = LESSON_KINDS.includes(kind) && !noise && branch === null && (status === 'active' || status === 'stale');
  // A bare "Revert X" or "Use Y" teaches another project nothing.
  const teaches = isStated(memory) || reason !== undefined || ['gotcha', 'constraint', 'pattern'].includes(kind);
  const boilerplate = memory.source.path !== undefined && isChore(memory);
  return holds && teaches && !boilerplate && standsAlone(memory) && !isForUsers(memory) && !isHousekeeping(memory);
}

/** From 0 to 1, how many memories a lesson is picked from: 30 or fewer, or 1,000 or more. */
function crowdOf({ store }: Core, projects: readonly string[]): number {
  const count = countMemories(store, { projects }, 1_000);
  return Math.max(0, Math.log(count / 30) / Math.log(1_000 / 30));
}

/** Notes are few, and were written to be found, so they are not held to the bar of a long history. */
const scoreOf = (lesson: MemoryState, relevance: Relevance, asked: boolean, crowd: number): number =>
  strength(relevance, asked, isNote(lesson) ? 0 : crowd);

async function search(
  core: Core,
  text: string,
  projects: readonly string[],
  mode: 'hybrid' | 'keyword',
): Promise<Hit[]> {
  const { findMemories } = await import('../../records/search/search.ts');
  const { hits } = await findMemories(core, {
    text,
    filter: { projects, kind: LESSON_KINDS },
    limit: CANDIDATES,
    mode,
  });
  return hits.filter(({ memory }) => isLesson(memory) && projects.includes(memory.project));
}

const headline = ({ text }: MemoryState): string => clip(splitFirst(text)[0], 120);
const gistOf = ({ text }: MemoryState): string => clip(text, 300);

function matchWork({ store }: Core, work: StoredMemory, lesson: StoredMemory, crowd: number): Match {
  const subject = { text: gistOf(work), tags: [...work.tags, ...technologiesAbout(store, work)] };
  const relevance = relevanceOf(store, subject, lesson, storedSimilarity(store, work.no, lesson.no));
  return { lesson, relevance, work, score: scoreOf(lesson, relevance, false, crowd) };
}

const best = <T extends { readonly score: number }>(all: T[]): T[] =>
  all.sort((a, b) => b.score - a.score).slice(0, KEPT);

/** The lessons that were found for each piece of recent work, with their scores. */
interface Pairs {
  readonly version?: string;
  readonly byWork?: Readonly<Record<string, readonly (readonly [lesson: string, score: number])[]>>;
}

/**
 * Runs at the start of every AI conversation, so it starts no model. It searches once for each piece of work, and again
 * when that has its vector or the store has grown by a fiftieth.
 */
async function matchRecentWork(core: Core, project: string, others: readonly string[]): Promise<Match[]> {
  const { store } = core;
  const recent = selectMemories(store, { projects: [project], noise: false, status: 'active' }, { limit: RECENT });
  const size = (rows: number): number => Math.floor(Math.log(1 + rows) * 50);
  const memories = lastMemoryNumber(store);
  const version = JSON.stringify([others, size(memories), size(memories - countUnembedded(store))]);
  const crowd = crowdOf(core, others);
  const key = `evolution.insights.${project}`;
  const kept = readJsonMeta<Pairs>(store, key);
  const pairsOf = async (work: StoredMemory): Promise<[string, number][]> => {
    await yieldToEvents();
    const hits = await search(core, [gistOf(work), ...work.tags.slice(0, 2)].join(' '), others, 'keyword');
    const matches = hits.map(({ memory }) => matchWork(core, work, memory, crowd)).filter(({ score }) => score > 0);
    return best(matches).map(({ lesson, score }) => [lesson.id, score]);
  };
  const byWork: Record<string, readonly (readonly [string, number])[]> = {};
  const found: { work: StoredMemory; id: string; score: number }[] = [];
  for (const work of recent) {
    const name = `${work.id} ${storedSimilarity(store, work.no, work.no) !== undefined}`;
    const pairs = (byWork[name] = (kept?.version === version && kept.byWork?.[name]) || (await pairsOf(work)));
    found.push(...pairs.map(([id, score]) => ({ work, id, score })));
  }
  const text = JSON.stringify({ version, byWork } satisfies Pairs);
  if (text !== JSON.stringify(kept)) writeMeta(store, key, text);
  return best(found).flatMap(({ work, id }) => {
    const lesson = readMemory(store, id);
    return lesson && isLesson(lesson) ? matchWork(core, work, lesson, crowd) : [];
  });
}

async function matchTask(core: Core, task: string, others: readonly string[]): Promise<Match[]> {
  const crowd = crowdOf(core, others);
  return (await search(core, task, others, 'hybrid')).map(({ memory, similarity }) => {
    const relevance = relevanceOf(core.store, { text: task, tags: technologiesNamed(task) }, memory, similarity);
    return { lesson: memory, relevance, score: scoreOf(memory, relevance, true, crowd) };
  });
}

/** What the caller's other projects learned that bears on a task, or on a project's recent work. `project` is an id. */
export async function crossProjectInsights(
  core: Core,
  project: string,
  task: string | undefined,
  limit: number,
): Promise<Insight[]> {
  const others = visibleProjects(core)
    .map(({ id }) => id)
    .filter((id) => id !== project);
  if (others.length === 0) return [];
  const matches = await (task === undefined ? matchRecentWork(core, project, others) : matchTask(core, task, others));
  const chosen: Match[] = [];
  for (const match of matches.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score)) {
    const { source, text } = match.lesson;
    const repeats = ({ lesson }: Match): boolean =>
      (source.commit !== undefined &&
        lesson.source.commit === source.commit &&
        (lesson.derived ?? match.lesson.derived ?? false)) ||
      overlap(termsOf(lesson.text), termsOf(text)) > 0.7;
    if (chosen.length < limit && !chosen.some(repeats)) chosen.push(match);
  }
  return chosen.map(({ lesson, relevance, work }) => ({
    ...present(core.store, lesson),
    similarity: relevance.similarity,
    activation: activation(lesson, core.now()),
    relevance: `${describeRelevance(relevance)} ${work ? `recent work here: "${headline(work)}"` : 'the task.'}`,
  }));
}

/**
 * Works out the lessons of the projects that were last worked in, ahead of the conversation that will ask for them.
 * Those of all projects would be a dozen searches each, whenever the store has grown.
 */
export async function prepareInsights(core: Core, signal?: AbortSignal): Promise<void> {
  const latest = [...new Set(listCheckouts(core).flatMap(({ project }) => project?.id ?? []))]
    .flatMap((id) => selectMemories(core.store, { projects: [id] }, { limit: 1 }))
    .sort((a, b) => Date.parse(b.date) - Date.parse(a.date));
  for (const { project } of latest.slice(0, PREPARED)) {
    if (!signal?.aborted) await crossProjectInsights(core, project, undefined, 1);
  }
}
