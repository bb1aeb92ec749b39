import { BANDS } from '../../../../shared/confidence.ts';
import type { Question } from '../../../../shared/contract/questions.ts';
import type { Core } from '../../base/core/core.ts';
import { hasEvent } from '../../base/log/read.ts';
import { readMeta } from '../../base/store/meta.ts';
import { readCommit } from '../../records/commits/read.ts';
import { leftOpen } from '../../records/memories/newest.ts';
import { selectMemories, type MemoryFilter } from '../../records/memories/query.ts';
import { memoriesOfCommit } from '../../records/memories/read.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { readProject } from '../../records/projects/project.ts';
import { puzzlingAct, spokenDay } from './ask.ts';

type Scope = readonly string[] | null;

export const RECENT_MS = 14 * 86_400_000;
const AT_A_TIME = 3;
/** Every context asks for the questions, so even the busiest fortnight must be quick to look through. */
const LOOKED_AT = 2_000;

/** Where the last index left a project's `user.email`, so that asking needs no git process. */
export const emailKey = (project: string): string => `questions.email:${project}`;

/** A question about a commit is no memory: it follows from the commit's own, and shares the tail of its id. */
export const questionId = (memoryId: string): string => `q_${memoryId.slice(2)}`;

export function isOwnWork(core: Core, project: string, email: string): boolean {
  const own = core.config.read().identities ?? readMeta(core.store, emailKey(project))?.split('\n') ?? [];
  return own.some((address) => address !== '' && address.toLowerCase() === email.toLowerCase());
}

/** The question that a memory is, or that its commit raises by giving no reason. */
export function questionOf(core: Core, memory: StoredMemory): Question | undefined {
  const { id, text, date, source } = memory;
  const about = { project: readProject(core.store, memory.project)?.name ?? '', date, commit: source.commit };
  if (memory.kind === 'question') return { id, text, ...about };
  const commit = source.commit && readCommit(core.store, memory.project, source.commit);
  const act = commit && puzzlingAct(commit);
  if (!act) return undefined;
  return { id: questionId(id), text: `You ${act} ${spokenDay(date, core.now())} and gave no reason. Why?`, ...about };
}

export function isSettled(core: Core, question: string): boolean {
  return hasEvent(core.store, question);
}

function isUnexplained(core: Core, { id, project, source }: StoredMemory): boolean {
  const commit = source.commit && readCommit(core.store, project, source.commit);
  if (!commit || !isOwnWork(core, project, commit.email) || !puzzlingAct(commit)) return false;
  const explains = (memory: StoredMemory): boolean => Boolean(memory.reason) && memory.confidence >= BANDS.implied;
  return !isSettled(core, questionId(id)) && !memoriesOfCommit(core.store, project, commit.id).some(explains);
}

/** At most three questions about the user's own work of the last 14 days, newest first. */
export function openQuestions(core: Core, projects: Scope): Question[] {
  const since = core.now() - RECENT_MS;
  const recent: MemoryFilter = {
    projects,
    status: 'active',
    since,
    noise: false,
    kind: ['change', 'rejected', 'decision'],
  };
  const unexplained: StoredMemory[] = [];
  for (const memory of selectMemories(core.store, recent, { limit: LOOKED_AT })) {
    if (memory.primary && !memory.reason && isUnexplained(core, memory)) unexplained.push(memory);
    if (unexplained.length === AT_A_TIME) break;
  }
  const asked = leftOpen(core.store, projects, 'question', since).filter(({ origin }) => origin !== 'team');
  return [...asked, ...unexplained]
    .sort((a, b) => Date.parse(b.date) - Date.parse(a.date))
    .slice(0, AT_A_TIME)
    .flatMap((memory) => questionOf(core, memory) ?? []);
}

export function openCommitments(core: Core, projects: Scope): StoredMemory[] {
  return leftOpen(core.store, projects, 'commitment');
}
