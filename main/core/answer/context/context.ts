import { BUDGET, type contextOperations } from '../../../../shared/contract/context.ts';
import type { Core } from '../../base/core/core.ts';
import type { Handlers } from '../../base/core/handlers.ts';
import { openCommitments, openQuestions } from '../../learn/questions/open.ts';
import { discussionOf } from '../../records/memories/discussion.ts';
import { isForUsers, isHousekeeping, standsAlone } from '../../records/memories/quality.ts';
import { readMemory } from '../../records/memories/read.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { requireProject, visibleProjects } from '../../records/projects/resolve.ts';
import { isBare } from '../../text/chores.ts';
import { redact } from '../../text/redact.ts';
import { isLoadedBy } from '../../text/rule-files.ts';
import { isInFlow, readDay } from '../day/clock.ts';
import { comebackOf } from '../day/comeback.ts';
import { behindNote, joinNotes } from '../status/behind.ts';
import { briefPicks } from './brief.ts';
import { pack, type Packed, type Pick } from './pack.ts';
import { keepPacket } from './served.ts';

export interface Request {
  readonly project?: string;
  readonly task?: string;
  readonly files?: readonly string[];
  readonly limit?: number;
  readonly budget?: number;
  /** Leaves the model out, so that the packet is the same on a computer that has none. */
  readonly keywordsOnly?: boolean;
  /** Only the project's own memories: no other projects, open ends or notes, which all change with time. */
  readonly bare?: boolean;
  /** The id of a memory to do without. */
  readonly without?: string;
  /** Who asks, where the caller has no name. */
  readonly client?: string;
}

const DEFAULT_LIMIT = 15;
const LESSONS = 2;
const COMMITMENTS = 5;

async function lessonsFromElsewhere(core: Core, project: string, task: string | undefined): Promise<Pick[]> {
  const { crossProjectInsights } = await import('../cross-project/cross-project.ts');
  return (await crossProjectInsights(core, project, task, LESSONS * 2))
    .flatMap(({ id, relevance }): Pick[] => {
      const memory = readMemory(core.store, id);
      // Nobody asked for these, so they must make sense without their own project.
      const travels = memory && standsAlone(memory) && !isForUsers(memory) && !isHousekeeping(memory);
      return travels ? [{ memory, why: relevance, section: 'elsewhere' }] : [];
    })
    .slice(0, LESSONS);
}

/** A commit of which nothing is known but a title such as "docs". */
function tellsNothing({ store }: Core, memory: StoredMemory): boolean {
  const { title, reason, facts = [], pinned } = memory;
  return (
    Boolean(title && !reason && facts.length === 0 && !pinned && isBare(title)) &&
    discussionOf(store, memory).length === 0
  );
}

export async function buildPacket(core: Core, request: Request): Promise<Packed> {
  const { files = [], limit = DEFAULT_LIMIT, bare, without } = request;
  const task = request.task && redact(request.task);
  const project = request.project === undefined ? undefined : requireProject(core, request.project);
  const visible = visibleProjects(core).map(({ id }) => id);
  const scope = project ? [project.id] : (core.caller?.projects ?? null);
  const client = core.caller?.name ?? request.client ?? '';
  const isNews = ({ passage, source }: StoredMemory): boolean => !passage || !isLoadedBy(client, source.path ?? '');
  // A brief must start fast, so it loads nothing of search.
  const found =
    task || files.length > 0
      ? await (await import('./relevant.ts')).relevantPicks(core, scope, { ...request, task, files, isNews })
      : { picks: briefPicks(core, scope ?? visible, limit, isNews), note: undefined };
  const day = bare ? undefined : readDay(core);
  const comeback = day?.learned && !task && files.length === 0 ? comebackOf(core, day, scope) : undefined;
  const returning = comeback?.memories
    .slice(0, Math.ceil(limit / 5))
    .map((memory) => ({ memory, why: `${comeback.heading}.`, section: 'lately' as const }));
  const picks: Pick[] = [...(returning ?? []), ...found.picks];
  if (!bare) {
    const subject = task ?? (files.map((file) => file.split(/[\\/]/).slice(-2).join(' ')).join(' ') || undefined);
    const commitments = openCommitments(core, scope).slice(0, COMMITMENTS);
    picks.push(...commitments.map((memory) => ({ memory, why: 'Not yet fulfilled.' })));
    if (project && visible.length > 1) picks.push(...(await lessonsFromElsewhere(core, project.id, subject)));
  }
  return pack(
    core.store,
    picks.filter(({ memory }) => memory.id !== without && !tellsNothing(core, memory)),
    {
      project: project?.name ?? null,
      limit,
      task: task ?? (files.length > 0 ? '' : undefined),
      budget: request.budget ?? Math.max(BUDGET.default, limit * BUDGET.perMemory),
      questions: !day || isInFlow(day) ? [] : openQuestions(core, scope, 'recent'),
      note: bare ? undefined : joinNotes(behindNote(core, scope), found.note),
    },
  );
}

/** Builds a packet, and keeps it so that the user can see what was told. */
export async function servePacket(core: Core, request: Request & { keep: boolean }): Promise<Packed> {
  const packet = await buildPacket(core, request);
  const task = redact([request.task ?? [], request.files ?? []].flat().join(', ')).slice(0, 1_000) || undefined;
  if (request.keep) keepPacket(core, packet, { client: core.caller?.name ?? redact(request.client ?? 'owner'), task });
  return packet;
}

export const handlers: Handlers<typeof contextOperations> = {
  async context(core, request) {
    const { quoted, ...packet } = await servePacket(core, request);
    return packet;
  },
};
