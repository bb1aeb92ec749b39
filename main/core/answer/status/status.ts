import { BANDS } from '../../../../shared/confidence.ts';
import type { Output } from '../../../../shared/contract/index.ts';
import type { ProjectStatus } from '../../../../shared/contract/projects.ts';
import { toFailure } from '../../../../shared/errors.ts';
import { misspeltKeys } from '../../base/config/misspelt.ts';
import type { Core } from '../../base/core/core.ts';
import { forgeWarnings } from '../../learn/forge/state.ts';
import { findBacklog } from '../../learn/history/backlog.ts';
import { openCheckout } from '../../learn/identity/identify.ts';
import { countCommits } from '../../records/commits/read.ts';
import { countMemories, tallyMemories } from '../../records/memories/query.ts';
import { listCheckouts, type Checkout } from '../../records/projects/checkouts.ts';
import { ignoreProblems } from '../../records/projects/ignore.ts';
import { visibleProjects } from '../../records/projects/resolve.ts';
import { modelStatus } from '../../records/search/vectors/model-status.ts';
import { listUnembedded } from '../../records/search/vectors/queue.ts';

type Health = Pick<ProjectStatus, 'pending' | 'health' | 'remedy'>;

async function checkHealth(core: Core, checkout: Checkout): Promise<Health> {
  try {
    return { pending: (await findBacklog(core, await openCheckout(core, checkout))).commits.length, health: 'ok' };
  } catch (error) {
    const { message, remedy } = toFailure(error);
    return { pending: 0, health: message, remedy };
  }
}

function counts({ store }: Core, project: string): Pick<ProjectStatus, 'commits' | 'memories' | 'embedded'> {
  const memories = countMemories(store, { projects: [project] });
  const waiting = countMemories(store, { projects: [project], numbers: listUnembedded(store) });
  return { commits: countCommits(store, project), memories, embedded: memories - waiting };
}

function byBand(tally: readonly [number, number][]): Record<string, number> {
  const bands: Record<string, number> = {};
  for (const [confidence, count] of tally) {
    const band = Object.entries(BANDS).find(([, least]) => confidence >= least)?.[0] ?? 'speculative';
    bands[band] = (bands[band] ?? 0) + count;
  }
  return bands;
}

export async function status(core: Core): Promise<Output<'status'>> {
  const allowed = core.caller?.projects;
  const checkouts = (): Checkout[] =>
    listCheckouts(core).filter(({ project }) => !allowed || allowed.includes(project?.id ?? ''));
  const health = new Map<string, Health>();
  for (const checkout of checkouts()) health.set(checkout.path, await checkHealth(core, checkout));

  // Opening a folder for the first time gives it its project, so the list is read again.
  const folders = checkouts();
  const row = (name: string, id: string, own: readonly Checkout[]): ProjectStatus => {
    const states = own.flatMap(({ path }) => health.get(path) ?? []);
    return {
      name,
      path: own[0]?.path ?? null,
      ...counts(core, id),
      ...(states.find((state) => state.health !== 'ok') ?? { health: 'ok' }),
      pending: Math.max(0, ...states.map(({ pending }) => pending)),
    };
  };
  const known = visibleProjects(core);
  const owner = (folder: Checkout): string | undefined =>
    folder.project?.id ?? known.find(({ name }) => name === folder.name)?.id;
  const projects = [
    ...known.map(({ id, name }) =>
      row(
        name,
        id,
        folders.filter((folder) => owner(folder) === id),
      ),
    ),
    ...folders.filter((folder) => !owner(folder)).map((folder) => row(folder.name, '', [folder])),
  ];
  return {
    projects: projects.filter(({ path, memories }) => path !== null || memories > 0),
    models: modelStatus(core),
    kinds: Object.fromEntries(tallyMemories(core.store, { projects: allowed ?? null }, 'kind')),
    confidence: byBand(tallyMemories(core.store, { projects: allowed ?? null }, 'confidence')),
    warnings: allowed ? [] : [...misspeltKeys(core.paths.config), ...ignoreProblems(core), ...forgeWarnings(core)],
  };
}
