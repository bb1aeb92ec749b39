import { hash } from 'node:crypto';
import type { Core } from '../../base/core/core.ts';
import { findTrunk, readRefs } from '../../base/git/branches.ts';
import { readBlobs } from '../../base/git/tree.ts';
import { inSlices } from '../../base/jobs/slices.ts';
import { eventsOfType, lastEventOf } from '../../base/log/read.ts';
import type { DependencyChange } from '../../records/commits/commit.ts';
import { commitIds, hasCommit } from '../../records/commits/read.ts';
import { ownMemories, readOwn } from '../../records/memories/own.ts';
import { selectMemories } from '../../records/memories/query.ts';
import type { MemoryState } from '../../records/memories/state.ts';
import { restsOnQuote } from '../../records/memories/verified.ts';
import type { OpenCheckout } from '../../records/projects/checkouts.ts';
import { isIgnored } from '../../records/projects/ignore.ts';
import { dependencyChanges, MANIFESTS } from '../extract/dependencies.ts';
import { traceOfCommit, traceOfQuote, type Trace } from '../extract/trace.ts';
import { openFolder, surveyFolder } from './folder.ts';
import { relateLesson } from './lessons.ts';
import { checkMainLine } from './main-line.ts';
import { placeCommits } from './placement.ts';
import { readPatches, type Run } from './run.ts';
import { settleLinksSince } from './settle.ts';
import { findSupersessions } from './supersessions.ts';
import {
  completeTrace,
  dropTrace,
  lookAgain,
  memoryOfKey,
  saveDependencies,
  saveTrace,
  STAGE,
  tracedKeys,
} from './traces.ts';

/** The traces of those memories that quote a comment, by their ids. */
async function traceQuotes(run: Run, memories: readonly MemoryState[]): Promise<Map<string, Trace>> {
  const { core, project, repository, signal } = run;
  const quotes = memories.filter(restsOnQuote);
  const readable = quotes.filter(({ source }) => !repository.partial && !isIgnored(core, project, source.path ?? ''));
  const traces = new Map(quotes.map(({ id, source }) => [id, traceOfQuote(source)]));
  const names = readable.map(({ source }) => `${source.commit}:${source.path}`);
  const unread = readable.values();
  for await (const file of readBlobs(repository, names, signal)) {
    const { id, source } = unread.next().value as MemoryState;
    traces.set(id, traceOfQuote(source, file));
  }
  return traces;
}

/**
 * Commits that came by sync, or with a restored backup, were never read from this computer's repository, and the first
 * release kept less of those that it read.
 */
async function traceUnread(run: Run): Promise<void> {
  const { core, project, places } = run;
  const { store } = core;
  const listed = run.onlyGrew ? [...places.keys()].filter((id) => hasCommit(store, project, id)) : undefined;
  const known = tracedKeys(store, project, listed);
  const unread = (listed ?? commitIds(store, project)).filter((id) => !known.get(id) && places.has(id));
  const traced: { id: string; trace: Trace; dependencies?: DependencyChange[] }[] = [];
  const save = (): Promise<void> =>
    inSlices(run, traced.splice(0), ({ id, trace, dependencies }) => {
      if (known.has(id)) completeTrace(store, project, id, trace);
      else saveTrace(store, project, id, trace, STAGE.placed);
      if (dependencies) saveDependencies(store, project, id, dependencies);
    });
  for await (const raw of readPatches(run, unread, MANIFESTS)) {
    const dependencies = raw.versions?.length ? dependencyChanges(raw.versions) : undefined;
    if (traced.push({ id: raw.id, trace: traceOfCommit(raw), dependencies }) >= 200) await save();
  }
  await save();
  const quotes = [...known].flatMap(([key, isWhole]) => (!isWhole && memoryOfKey(key)) || []);
  const traces = await traceQuotes(
    run,
    quotes.flatMap((id) => readOwn(store, id) ?? []),
  );
  await inSlices(run, quotes, (id) => {
    const trace = traces.get(id);
    if (trace) completeTrace(store, project, id, trace);
    else dropTrace(store, project, id);
  });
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
 * repeat, and what the code still bears out. Each step keeps its own progress, so it may be aborted at any time.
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

  const { places, tip, own, onlyGrew } = await surveyFolder(core, repository, folder, refs, trunk);
  // A commit made since the history was read would look like a loss with no successor. Its own run follows.
  const ends = [...refs.tips.values()].filter((id) => places.has(id));
  if (!ends.every((id) => hasCommit(store, project, id))) return;
  const run: Run = { core, project, repository, folder: folder.no, places, onlyGrew, signal };
  await traceUnread(run);
  const lessons = newLessons(run, folder.event);
  const late = lessons.flatMap(({ origin, source }) => (origin === 'model' && source.commit) || []);
  const placed = await placeCommits(run, late);
  await findSupersessions(run);
  store.write(() => settleLinksSince(core, project, folder.event));
  const merged = folder.event > 0 ? placed.flatMap((commit) => ownMemories(store, project, commit)) : [];
  const traces = await traceQuotes(run, [...lessons, ...merged]);
  await inSlices(run, [...lessons, ...merged], (memory) => {
    const trace = traces.get(memory.id);
    if (trace) saveTrace(store, project, memory.id, trace, STAGE.linked);
    if (folder.event > 0) lookAgain(store, project, memory.source.commit ?? '');
    relateLesson(core, memory);
  });
  if (tip) await checkMainLine(run, tip, digest !== folder.refs);
  store.write(() => settleLinksSince(core, project, folder.event));
  // What this run recorded calls for no further run, unless someone added a memory meanwhile.
  const end = newLessons(run, event).some(({ derived }) => !derived) ? event : lastEventOf(store, project, event);
  store
    .sql('UPDATE folders SET trunk = ?, refs = ?, event = ?, main = ? WHERE no = ?')
    .run(trunk, digest, end, own ?? null, folder.no);
}
