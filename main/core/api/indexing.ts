import type { Output } from '../../../shared/contract/index.ts';
import { describeError, toFailure } from '../../../shared/errors.ts';
import { prepareInsights } from '../answer/cross-project/cross-project.ts';
import { refreshInsights } from '../answer/profile/refresh.ts';
import type { Core } from '../base/core/core.ts';
import { askingOnce } from '../base/git/run.ts';
import { withLock } from '../base/store/lock.ts';
import { followHead } from '../learn/code/follow-head.ts';
import { isFirstClone } from '../learn/documents/index-documents.ts';
import { evolve } from '../learn/evolution/evolve.ts';
import { readForges } from '../learn/forge/read.ts';
import { refreshCommitGraph } from '../learn/history/graph.ts';
import { ingestHistory, type Ingested } from '../learn/history/history.ts';
import { readAgainUnread } from '../learn/history/read-again.ts';
import { surveyHead } from '../learn/history/survey.ts';
import { upgradeMemories } from '../learn/history/upgrade.ts';
import { openCheckout } from '../learn/identity/identify.ts';
import { checkFolders } from '../manage/projects/folders.ts';
import { listCheckouts, type Checkout } from '../records/projects/checkouts.ts';
import { sameName } from '../records/projects/naming.ts';
import { requireProject } from '../records/projects/resolve.ts';
import { embedBacklog } from '../records/search/embed.ts';
import { settle } from './settle.ts';
import { readOtherSources, readProjectSources } from './stages.ts';

/** One process at a time ingests. */
export function withIngestLock<T>(core: Core, work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  const onWait = (): void =>
    core.notify({ type: 'message', level: 'info', text: 'Waiting for another Continuum process to finish indexing.' });
  return withLock(core.paths.home, 'ingest', work, { signal, onWait });
}

/** Brings one folder up to date. Every stage resumes where it stopped, so it may be aborted at any time. */
export function catchUp(core: Core, checkout: Checkout, signal?: AbortSignal): Promise<Ingested> {
  const work = async (): Promise<Ingested> => {
    await settle(core);
    // Its project may have been forgotten while this waited.
    if (!listCheckouts(core).some(({ path }) => path === checkout.path)) return { commits: 0, memories: 0 };
    const current = (): Checkout => listCheckouts(core).find(({ path }) => path === checkout.path) ?? checkout;
    const { open, ingested } = await askingOnce(async () => {
      let open = await openCheckout(core, current());
      await withLock(core.paths.home, 'projects', () => checkFolders(core, open.project.id), { signal });
      if (current().project?.id !== open.project.id) open = await openCheckout(core, current());
      return { open, ingested: await ingestHistory(core, open, signal) };
    });
    await upgradeMemories(core, signal);
    await readAgainUnread(core, open, signal);
    await readProjectSources(core, open, signal);
    // That may have taken minutes, so the refs are read anew.
    await askingOnce(async () => {
      await evolve(core, open, signal);
      await surveyHead(core, open, signal);
      await refreshInsights(core, signal);
      if (isFirstClone(core, open)) await followHead(core, open, signal);
    });
    await refreshCommitGraph(core, open, signal);
    await settle(core);
    return ingested;
  };
  return withIngestLock(core, work, signal);
}

function checkoutsOf(core: Core, project: string | undefined): Checkout[] {
  const all = listCheckouts(core);
  const named = all.filter(({ name }) => project === undefined || sameName(name, project));
  if (project === undefined || named.length > 0) return named;
  const { id } = requireProject(core, project);
  return all.filter((checkout) => checkout.project?.id === id);
}

export async function indexEverything(
  core: Core,
  { project, vectors }: { readonly project?: string; readonly vectors: boolean },
): Promise<Output<'index'>> {
  const projects: Output<'index'>['projects'] = [];
  for (const checkout of checkoutsOf(core, project)) {
    try {
      const ingested = await catchUp(core, checkout);
      // It may have turned out to be a project of its own.
      const { name } = listCheckouts(core).find(({ path }) => path === checkout.path) ?? checkout;
      projects.push({ name, ...ingested, health: 'ok' });
    } catch (error) {
      // One unreadable repository must not hold up the others.
      if (toFailure(error).code !== 'git') throw error;
      projects.push({ name: checkout.name, commits: 0, memories: 0, health: describeError(error) });
    }
  }
  await withIngestLock(core, () => upgradeMemories(core));
  if (project === undefined) await readOtherSources(core);
  await readForges(
    core,
    project === undefined ? undefined : checkoutsOf(core, project).flatMap((one) => one.project?.id ?? []),
  );
  await settle(core);
  const embedded = vectors ? await embedBacklog(core) : 0;
  await prepareInsights(core);
  return { projects, embedded };
}
