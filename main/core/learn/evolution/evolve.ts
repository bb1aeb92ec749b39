import { hash } from 'node:crypto';
import type { Core } from '../../base/core/core.ts';
import { findTrunk, readRefs, surveyCommits } from '../../base/git/branches.ts';
import { hasCommit } from '../../records/commits/commit.ts';
import { ownMemories } from '../../records/memories/own.ts';
import { selectMemories } from '../../records/memories/read.ts';
import type { MemoryState } from '../../records/memories/state.ts';
import type { OpenCheckout } from '../../records/projects/checkouts.ts';
import { marksOfCommit, marksOfQuote } from '../extract/fingerprints.ts';
import { openFolder } from './folder.ts';
import { relateLesson } from './lessons.ts';
import { placeCommits } from './placement.ts';
import { inSlices, readPatches, type Run } from './run.ts';
import { settleLinks } from './settle.ts';
import { checkStaleness, restsOnQuote } from './staleness.ts';
import { findSupersessions } from './supersessions.ts';
import { lookAgain, saveTrace, STAGE } from './traces.ts';

/** The last event of the project after a cursor. It reads only the end of the log. */
function lastEvent({ store }: Core, project: string, after: number): number {
  const last = store.sql<number>('SELECT no FROM events WHERE no > ? AND project = ? ORDER BY no DESC LIMIT 1').pluck();
  return last.get(after, project) ?? after;
}

/** Commits that came by sync, or with a restored backup, were never read from this computer's repository. */
async function traceUnread(run: Run): Promise<void> {
  const { core, project, places } = run;
  const unread = core.store
    .sql<string>(
      'SELECT id FROM commits c WHERE project = ? AND NOT EXISTS (SELECT 1 FROM traces WHERE key = c.id AND project = c.project)',
    )
    .pluck()
    .all(project)
    .filter((id) => places.has(id));
  const traced: [string, number[]][] = [];
  const save = (): Promise<void> =>
    inSlices(run, traced.splice(0), ([id, marks]) => saveTrace(core.store, project, id, marks, STAGE.placed));
  for await (const { id, patches } of readPatches(run, unread)) {
    if (traced.push([id, marksOfCommit(patches)]) >= 200) await save();
  }
  await save();
}

/** The memories added after a cursor that say more than that a commit was made. */
function newLessons({ core, project }: Run, after: number): MemoryState[] {
  const tail = `WHERE m.id IN (SELECT subject FROM events WHERE no > ? AND type = 'memory.added') AND +m.project = ?
    AND NOT m.noise AND (m.kind != 'change' OR m.text LIKE '%always %' OR m.text LIKE '%never %') ORDER BY m.time, m.id`;
  return selectMemories(core.store, tail, after, project);
}

/**
 * Brings a project's memories into line with its repository: where each commit is, what replaced what, which lessons
 * repeat, and whose lines are gone. Each step keeps its own progress, so it may be aborted at any time.
 */
export async function evolve(core: Core, checkout: OpenCheckout, signal?: AbortSignal): Promise<void> {
  const { store } = core;
  const { repository } = checkout;
  const project = checkout.project.id;
  const folder = openFolder(core, checkout);
  const refs = await readRefs(repository);
  const trunk = findTrunk(refs, folder.trunk);
  const digest = hash('sha256', [trunk, ...refs.tips].join());
  const event = lastEvent(core, project, folder.event);
  if (digest === folder.refs && event === folder.event) return;

  const { places, tip } = await surveyCommits(repository, refs, trunk);
  // A commit made since the history was read would look like a loss with no successor. Its own run follows.
  const ends = [...refs.tips.values()].filter((id) => places.has(id));
  if (!ends.every((id) => hasCommit(store, project, id))) return;
  const run: Run = { core, project, repository, folder: folder.no, places, signal };
  await traceUnread(run);
  const lessons = newLessons(run, folder.event);
  const late = lessons.flatMap(({ origin, source }) => (origin === 'model' && source.commit) || []);
  const placed = await placeCommits(run, late);
  await findSupersessions(run);
  store.write(() => settleLinks(core, project));
  const merged = folder.event > 0 ? placed.flatMap((commit) => ownMemories(store, project, commit)) : [];
  await inSlices(run, [...lessons, ...merged], (memory) => {
    if (restsOnQuote(memory)) saveTrace(store, project, memory.id, marksOfQuote(memory.source.quote), STAGE.linked);
    if (folder.event > 0) lookAgain(store, project, memory.source.commit ?? '');
    relateLesson(core, memory);
  });
  if (tip) await checkStaleness(run, tip, digest !== folder.refs);
  // What this run recorded calls for no further run, unless someone added a memory meanwhile.
  const end = newLessons(run, event).some(({ derived }) => !derived) ? event : lastEvent(core, project, event);
  store.sql('UPDATE folders SET trunk = ?, refs = ?, event = ? WHERE no = ?').run(trunk, digest, end, folder.no);
}
