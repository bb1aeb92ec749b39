import { BANDS } from '../../../../shared/confidence.ts';
import type { Question } from '../../../../shared/contract/questions.ts';
import type { Core } from '../../base/core/core.ts';
import { hasEvent } from '../../base/log/read.ts';
import { claimants, claimsOf, standingClaims } from '../../records/claims/claims.ts';
import { readCommit } from '../../records/commits/read.ts';
import { discussionOf } from '../../records/memories/discussion.ts';
import { leftOpen } from '../../records/memories/newest.ts';
import { isChore } from '../../records/memories/quality.ts';
import { selectMemories, type MemoryFilter } from '../../records/memories/query.ts';
import { memoriesOfCommit } from '../../records/memories/read.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { readProject } from '../../records/projects/project.ts';
import { postings } from '../../records/search/scope.ts';
import { rationaleStrength } from '../../text/cues.ts';
import { ownAddresses } from './own.ts';
import { spokenDay } from './spoken-day.ts';
import { turnOf, type Turn } from './turn.ts';
import { isExplainedInWriting } from './written.ts';

type Scope = readonly string[] | null;

const YEAR_MS = 365 * 86_400_000;
export const RECENT_MS = 14 * 86_400_000;
const AT_A_TIME = 3;
/** Every context asks for the questions, so even the busiest fortnight must be quick to look through. */
const LOOKED_AT = 2_000;
/** Of a project's past only so many turns are ever asked about, and none that is lighter than this. */
const OF_THE_PAST = { turns: 5, weight: 2.5 };
/** What is still fresh in the mind counts for this much more, and so does a question that someone asked. */
const FRESH = 1.5;
const ASKED = 3;

interface Ranked {
  readonly memory: StoredMemory;
  readonly rank: number;
}

/** A question about a commit is no memory: it follows from the commit's own, and shares the tail of its id. */
export const questionId = (memoryId: string): string => `q_${memoryId.slice(2)}`;

export function turnBehind({ store }: Core, { id, project, source }: StoredMemory): Turn | undefined {
  const commit = source.commit && readCommit(store, project, source.commit);
  const standing = standingClaims(store, id);
  return commit ? turnOf(commit, standing.length > 0 ? standing : claimsOf(store, id)) : undefined;
}

/** The question that a memory is, or that its commit raises by giving no reason. */
export function questionOf(core: Core, memory: StoredMemory): Question | undefined {
  const { id, text, date, source } = memory;
  const about = { project: readProject(core.store, memory.project)?.name ?? '', date, commit: source.commit };
  if (memory.kind === 'question') return { id, text, ...about };
  const act = turnBehind(core, memory)?.act;
  if (!act) return undefined;
  return { id: questionId(id), text: `You ${act} ${spokenDay(date, core.now())} and gave no reason. Why?`, ...about };
}

export function isSettled(core: Core, question: string): boolean {
  return hasEvent(core.store, question);
}

const isOpen = (core: Core, { memory }: Ranked): boolean => !isSettled(core, questionId(memory.id));
const byRank = (a: Ranked, b: Ranked): number =>
  b.rank - a.rank || Date.parse(b.memory.date) - Date.parse(a.memory.date);

/** Its pull request describes it or closed an issue, or someone of the project gave a reason there. */
const isExplainedOnForge = ({ store }: Core, memory: StoredMemory): boolean =>
  discussionOf(store, memory).some(
    ({ text, source: { about, role } }) =>
      about === 'description' || about === 'issue' || (role !== 'outsider' && rationaleStrength(text) >= 2),
  );

/** The user's own turns that came without a reason, the weightiest first. Those that were answered are among them. */
function silentTurns(core: Core, memories: readonly StoredMemory[]): Ranked[] {
  const { store } = core;
  const explains = (memory: StoredMemory): boolean => Boolean(memory.reason) && memory.confidence >= BANDS.implied;
  const candidates = memories.filter(
    ({ id, primary, reason }) => primary && (!reason || isSettled(core, questionId(id))),
  );
  return [...Map.groupBy(candidates, ({ project }) => project)]
    .flatMap(([project, all]) => {
      const own = ownAddresses(core, project);
      return all.flatMap((memory) => {
        const commit = readCommit(store, project, memory.source.commit ?? '');
        if (!commit || !own.has(commit.email.toLowerCase())) return [];
        const claims = standingClaims(store, memory.id);
        // What has come back since needs no defence.
        const turn = claims.length > 0 || claimsOf(store, memory.id).length === 0 ? turnOf(commit, claims) : undefined;
        if (!turn || (!memory.reason && memoriesOfCommit(store, project, commit.id).some(explains))) return [];
        if (!memory.reason && (isExplainedOnForge(core, memory) || isExplainedInWriting(store, memory, turn, claims)))
          return [];
        const isSideWork = isChore(memory) && !claims.some(({ dependency, dev }) => dependency && !dev);
        return { memory, rank: turn.weight - Number(isSideWork) };
      });
    })
    .sort(byRank);
}

/** The turns before the last fortnight that matter most. Answering them does not bring up ever lesser ones. */
function pastTurns(core: Core, projects: Scope, until: number): Ranked[] {
  const filter: MemoryFilter = { projects, status: 'active', noise: false, until };
  const gaveUp = selectMemories(core.store, { ...filter, ids: claimants(core.store, projects) });
  const reverts = selectMemories(
    core.store,
    { ...filter, numbers: postings(core.store, 'text: ("revert" OR "reverted")') },
    { limit: LOOKED_AT },
  );
  const memories = new Map([...gaveUp, ...reverts].map((memory) => [memory.id, memory]));
  const weighty = silentTurns(core, [...memories.values()])
    .filter(({ rank }) => rank >= OF_THE_PAST.weight)
    // Reasons are forgotten with the years.
    .map(({ memory, rank }) => ({
      memory,
      rank: rank - Math.min((until - Date.parse(memory.date)) / YEAR_MS, 10) / 10,
    }))
    .sort(byRank);
  return [...Map.groupBy(weighty, ({ memory }) => memory.project).values()].flatMap((turns) =>
    turns.slice(0, OF_THE_PAST.turns),
  );
}

/** At most three questions about the user's own work, those that matter most first. `recent` is the last 14 days. */
export function openQuestions(core: Core, projects: Scope, age: 'recent' | 'any'): Question[] {
  const since = core.now() - RECENT_MS;
  const lately: MemoryFilter = {
    projects,
    status: 'active',
    since,
    noise: false,
    kind: ['change', 'rejected', 'decision'],
  };
  const fresh = [
    ...leftOpen(core.store, projects, 'question', since).flatMap((memory) =>
      memory.origin === 'team' ? [] : { memory, rank: ASKED },
    ),
    ...silentTurns(core, selectMemories(core.store, lately, { limit: LOOKED_AT })),
  ].map(({ memory, rank }) => ({ memory, rank: rank + FRESH }));
  return [...fresh, ...(age === 'any' ? pastTurns(core, projects, since - 1) : [])]
    .filter((ranked) => isOpen(core, ranked))
    .sort(byRank)
    .slice(0, AT_A_TIME)
    .flatMap(({ memory }) => questionOf(core, memory) ?? []);
}

export function openCommitments(core: Core, projects: Scope): StoredMemory[] {
  return leftOpen(core.store, projects, 'commitment');
}
