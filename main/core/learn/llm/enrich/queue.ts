import type { Core } from '../../../base/core/core.ts';
import { derivedId } from '../../../base/log/ids.ts';
import { eventsOfType, hasEvent, lastEventNumber } from '../../../base/log/read.ts';
import { deviceId, readMeta, writeMeta } from '../../../base/store/meta.ts';
import type { Store } from '../../../base/store/store.ts';
import { FORGOTTEN, type CommitRecord } from '../../../records/commits/commit.ts';
import { isUpkeep } from '../../../records/commits/noise.ts';
import { allCommits, commitOfSubject } from '../../../records/commits/read.ts';
import { HELD } from '../../../records/gate/commit.ts';
import type { ProjectMover } from '../../../records/projects/projection.ts';
import { speaksOfRemoval } from '../../../text/choices.ts';
import { fileRole } from '../../../text/file-roles.ts';
import { titleOf } from '../../../text/message.ts';
import { backOff } from '../backends/usage.ts';
import { MATERIAL_LENGTH } from './material.ts';

export interface Task {
  readonly project: string;
  readonly commit: string;
}

/** More commits at once than this are a backfill, which only `enrich` sends to a model. */
const ARRIVALS = 100;
const YEAR_MS = 365 * 86_400_000;
const PROMPT_TOKENS = 300;

/** The subject of `commit.enriched`. It survives a rebase, and it syncs, so no commit is paid for twice. */
export function enrichmentId(project: string, { author, date, message }: CommitRecord): string {
  return derivedId('en', project, author, String(Date.parse(date)), message.split('\n', 1)[0] ?? '');
}

export function needsReading(store: Store, project: string, commit: CommitRecord): boolean {
  if (commit.noise || commit.message === HELD || commit.message.includes(FORGOTTEN)) return false;
  return !hasEvent(store, enrichmentId(project, commit));
}

/** Queues the commits that this computer has read since it last looked. A project's first history is not new. */
export function queueArrivals({ store, config }: Core, project: string): void {
  const key = `enrich.seen:${project}`;
  const seen = readMeta(store, key);
  const last = String(lastEventNumber(store));
  if (seen === last) return;
  store.write(() => {
    writeMeta(store, key, last);
    if (seen === undefined || config.read().extractor.backend === 'rules') return;
    const own = deviceId(store);
    const arrivals = eventsOfType(store, 'commit.recorded', Number(seen))
      .flatMap(({ device, subject }) => (device === own && commitOfSubject(store, subject)) || [])
      .filter((commit) => commit.project === project);
    for (const { id } of arrivals.length > ARRIVALS ? [] : arrivals) {
      store.sql('INSERT OR IGNORE INTO enrich_queue (project, commit_id) VALUES (?, ?)').run(project, id);
    }
  });
}

export function dueTasks({ store, now }: Core): Task[] {
  const query = 'SELECT project, commit_id AS "commit" FROM enrich_queue WHERE due <= ? ORDER BY attempts';
  return store.sql<Task>(query).all(now());
}

export function finishTask(store: Store, { project, commit }: Task): void {
  store.sql('DELETE FROM enrich_queue WHERE project = ? AND commit_id = ?').run(project, commit);
}

function attemptsAt(store: Store, { project, commit }: Task): number | undefined {
  const query = 'SELECT attempts FROM enrich_queue WHERE project = ? AND commit_id = ?';
  return store.sql<{ attempts: number }>(query).get(project, commit)?.attempts;
}

/** Keeps a task queued. Only a failure that may be the commit's own doing counts against it. */
export function postponeTask({ store, now }: Core, task: Task, counts: boolean): void {
  const attempts = (attemptsAt(store, task) ?? 0) + Number(counts);
  const due = counts ? now() + backOff(attempts) : 0;
  store.sql('INSERT OR REPLACE INTO enrich_queue VALUES (?, ?, ?, ?)').run(task.project, task.commit, attempts, due);
}

function linesOfCode({ files }: CommitRecord): number {
  const code = files.filter(({ path }) => fileRole(path) === 'code');
  return code.reduce((sum, { added = 0, removed = 0 }) => sum + added + removed, 0);
}

/** Turning points, explanations and real changes to code teach the most, upkeep the least, and recent ones are needed soonest. */
function valueOf(commit: CommitRecord, now: number): number {
  const lines = linesOfCode(commit);
  const turns =
    speaksOfRemoval(titleOf(commit.message)) || /\b(?:workaround|regression|security)/i.test(commit.message);
  return (
    2 * Number(turns || commit.dependencies.some(({ change }) => change !== 'updated')) +
    Math.min(commit.message.length / 200, 2) +
    Math.min(commit.notes.length / 4, 1) +
    Math.min(Math.log10(1 + lines), 2) -
    Number(lines > 2_000) -
    2 * Number(isUpkeep(commit)) +
    2 / (1 + Math.max(now - Date.parse(commit.date), 0) / YEAR_MS)
  );
}

/** The commits that no model has read: queued ones first, then the most valuable, and last those that keep failing. */
export function rankTasks({ store, now }: Core, projects: readonly string[]): (Task & { readonly tokens: number })[] {
  const commits = projects.flatMap((project) => [...allCommits(store, project)].map((commit) => ({ project, commit })));
  const tasks = commits.flatMap(({ project, commit }) => {
    if (!needsReading(store, project, commit)) return [];
    const task = { project, commit: commit.id };
    const attempts = attemptsAt(store, task);
    const standing = attempts === undefined ? 0 : attempts < 2 ? 100 : -100 * attempts;
    const lines = commit.files.reduce((sum, { added = 0, removed = 0 }) => sum + added + removed, 0);
    const tokens = PROMPT_TOKENS + Math.round(Math.min(commit.message.length + 40 * lines, MATERIAL_LENGTH) / 3.5);
    return { ...task, tokens, key: enrichmentId(project, commit), value: standing + valueOf(commit, now()) };
  });
  // The copies that a rebase leaves are one task.
  return [...new Map(tasks.map((task) => [task.key, task])).values()].sort((a, b) => b.value - a.value);
}

export const moveQueue: ProjectMover = (store, from, to) => {
  store.sql('UPDATE OR REPLACE enrich_queue SET project = ? WHERE project = ?').run(to, from);
};
