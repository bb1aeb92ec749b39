import { hash } from 'node:crypto';
import type { Core } from '../../base/core/core.ts';
import { findTrunk, readRefs, surveyCommits } from '../../base/git/branches.ts';
import { inSlices } from '../../base/jobs/slices.ts';
import { eventsOfType, lastEventOf } from '../../base/log/read.ts';
import { commitIds, hasCommit } from '../../records/commits/read.ts';
import { ownMemories } from '../../records/memories/own.ts';
import { selectMemories } from '../../records/memories/query.ts';
import type { MemoryState } from '../../records/memories/state.ts';
import { restsOnQuote } from '../../records/memories/verified.ts';
import type { OpenCheckout } from '../../records/projects/checkouts.ts';
import { fingerprintsOfCommit, fingerprintsOfQuote } from '../extract/fingerprints.ts';
import { openFolder } from './folder.ts';
import { relateLesson } from './lessons.ts';
import { placeCommits } from './placement.ts';
import { readPatches, type Run } from './run.ts';
import { settleLinks } from './settle.ts';
import { checkStaleness } from './staleness.ts';
import { findSupersessions } from './supersessions.ts';
import { lookAgain, saveTrace, STAGE } from './traces.ts';

/** Commits that came by sync, or with a restored backup, were never read from this computer's repository. */
async function traceUnread(run: Run): Promise<void> {
  const { core, project, places } = run;
  const keys = new Set(core.store.sql<string>('SELECT key FROM traces WHERE project = ?').pluck().all(project));
  const unread = commitIds(core.store, project).filter((id) => !keys.has(id) && places.has(id));
  const traced: [string, number[]][] = [];
  const save = (): Promise<void> =>
    inSlices(run, traced.splice(0), ([id, marks]) => saveTrace(core.store, project, id, marks, STAGE.placed));
  for await (const { id, patches } of readPatches(run, unread)) {
    if (traced.push([id, fingerprintsOfCommit(patches)]) >= 200) await save();
  }
  await save();
}

/** The memories added after a cursor that say more than that a commit was made. */
function newLessons({ core, project }: Run, after: number): MemoryState[] {
  const ids = eventsOfType(core.store, 'memory.added', after).map(({ subject }) => subject);
  return selectMemories(core.store, { projects: [project], ids, noise: false }, { oldestFirst: true }).filter(
    ({ kind, text }) => kind !== 'change' || /(?:always|never) /i.test(text),
  );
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
  const event = lastEventOf(store, project, folder.event);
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
    if (restsOnQuote(memory))
      saveTrace(store, project, memory.id, fingerprintsOfQuote(memory.source.quote), STAGE.linked);
    if (folder.event > 0) lookAgain(store, project, memory.source.commit ?? '');
    relateLesson(core, memory);
  });
  if (tip) await checkStaleness(run, tip, digest !== folder.refs);
  // What this run recorded calls for no further run, unless someone added a memory meanwhile.
  const end = newLessons(run, event).some(({ derived }) => !derived) ? event : lastEventOf(store, project, event);
  store.sql('UPDATE folders SET trunk = ?, refs = ?, event = ? WHERE no = ?').run(trunk, digest, end, folder.no);
}
