import type { Input, Output } from '../../../../../shared/contract/index.ts';
import { describeError } from '../../../../../shared/errors.ts';
import type { Core } from '../../../base/core/core.ts';
import { progressReporter } from '../../../base/jobs/progress.ts';
import { record } from '../../../base/log/record.ts';
import type { CommitRecord } from '../../../records/commits/commit.ts';
import { readCommit } from '../../../records/commits/read.ts';
import { holdsQuote } from '../../../records/gate/evidence.ts';
import { memoriesOfCommit } from '../../../records/memories/read.ts';
import { listCheckouts } from '../../../records/projects/checkouts.ts';
import { projectScope } from '../../../records/projects/resolve.ts';
import { requireBackend, withModel } from '../backends/ask.ts';
import { BackendError } from '../backends/backend.ts';
import { chosenBackend } from '../backends/choice.ts';
import { propose, type Judged, type Place, type Reading } from '../backends/propose.ts';
import { callsLeft, isReady, secondsPerCall } from '../backends/usage.ts';
import { excerptsOf, type Excerpt } from './material.ts';
import { dueTasks, enrichmentId, finishTask, needsReading, postponeTask, rankTasks, type Task } from './queue.ts';

const TASK = `You read one git commit and note what a developer will want to know a year from now: a decision and its
reason, a rule to keep, a trap, or an approach that was given up. Do not merely describe the change.`;
const FAILURES_IN_A_ROW = 3;
const MEMORY_FILES = 20;

function readingOf(project: string, commit: CommitRecord, excerpts: readonly Excerpt[]): Reading {
  const locate = (quote: string): Place => {
    const path = excerpts.find(({ text }) => holdsQuote(text, quote))?.path;
    const files = path ? [path] : commit.files.slice(0, MEMORY_FILES).map((file) => file.path);
    const source = { type: 'commit', commit: commit.id, files, path, author: commit.author } as const;
    // A paraphrase of the author is at best implied, and a reading of the diff inferred.
    return { date: commit.date, source, ceiling: path ? 0.69 : 0.94 };
  };
  return {
    project,
    key: enrichmentId(project, commit),
    task: TASK,
    kinds: ['decision', 'gotcha', 'constraint', 'pattern', 'rejected'],
    most: 3,
    material: excerpts.map(({ path, text }) => `${path ? `Diff of ${path}` : 'Commit message'}:\n${text}`).join('\n\n'),
    locate,
  };
}

/** What the model proposed for a commit; nothing if the commit turns out to need no reading. */
async function enrichCommit(core: Core, task: Task, signal?: AbortSignal): Promise<Judged[] | undefined> {
  const { store } = core;
  const { project } = task;
  const commit = readCommit(store, project, task.commit);
  const thrownAway = memoriesOfCommit(store, project, task.commit).some(({ status }) => status === 'abandoned');
  let judged: Judged[] | undefined;
  if (commit && needsReading(store, project, commit)) {
    if (!thrownAway) {
      const reading = readingOf(project, commit, await excerptsOf(core, project, commit, signal));
      judged = await propose(core, reading, signal);
    }
    record(core, { type: 'commit.enriched', subject: enrichmentId(project, commit), project, payload: {} });
  }
  finishTask(store, task);
  return judged;
}

async function runTasks(core: Core, tasks: readonly Task[], signal?: AbortSignal): Promise<Output<'enrich'>> {
  const result: Output<'enrich'> = { commits: 0, added: 0, rejected: 0, failed: 0, failure: null, limitReached: false };
  const report = progressReporter(core, 'enrich', tasks.length);
  let inARow = 0;
  for (const [done, task] of tasks.entries()) {
    result.limitReached = callsLeft(core) === 0;
    if (result.limitReached || inARow === FAILURES_IN_A_ROW) break;
    report(done);
    try {
      const judged = await withModel(core, () => enrichCommit(core, task, signal), signal);
      if (!judged) continue;
      inARow = 0;
      result.commits++;
      result.added += judged.filter(({ outcome }) => outcome === 'added').length;
      result.rejected += judged.filter(({ outcome }) => outcome === 'refused').length;
    } catch (error) {
      if (!(error instanceof BackendError)) throw error;
      postponeTask(core, task, error.fault === 'reply');
      inARow = error.fault === 'reply' ? inARow + 1 : FAILURES_IN_A_ROW;
      result.failed++;
      result.failure = describeError(error);
    }
  }
  if (tasks.length > 0) report(tasks.length);
  return result;
}

const trackedProjects = (core: Core): string[] => listCheckouts(core).flatMap(({ project }) => project?.id ?? []);

function waitingTasks(core: Core, project: string | undefined): ReturnType<typeof rankTasks> {
  requireBackend(core);
  return rankTasks(core, projectScope(core, project) ?? trackedProjects(core));
}

export function estimate(core: Core, { project, limit = Infinity }: Input<'enrich'>): Output<'enrichEstimate'> {
  const waiting = waitingTasks(core, project);
  const chosen = waiting.slice(0, Math.min(limit, callsLeft(core)));
  const { backend, destination } = chosenBackend(core);
  const pace = secondsPerCall(core);
  return {
    backend,
    destination,
    waiting: waiting.length,
    commits: chosen.length,
    tokens: chosen.reduce((sum, { tokens }) => sum + tokens, 0),
    seconds: pace && Math.round(pace * chosen.length),
  };
}

/** Being asked is a reason to try now, whatever the back-off says. */
export function enrich(core: Core, { project, limit = Infinity }: Input<'enrich'>): Promise<Output<'enrich'>> {
  // One task past the daily limit shows that the limit is what ended the run.
  return runTasks(core, waitingTasks(core, project).slice(0, Math.min(limit, callsLeft(core) + 1)));
}

/** Reads the new commits that are due, unless the back end is resting or at its limit. */
export async function enrichArrivals(core: Core, signal?: AbortSignal): Promise<void> {
  if (!isReady(core)) return;
  const tracked = trackedProjects(core);
  const tasks = dueTasks(core).filter(({ project }) => tracked.includes(project));
  const { failure, commits } = await runTasks(core, tasks, signal);
  if (failure) core.notify({ type: 'message', level: 'warning', text: `${failure} The commit stays queued.` });
  if (failure || commits > 0) core.notify({ type: 'changed' });
}
