import { BANDS } from '../../../../shared/confidence.ts';
import type { Output } from '../../../../shared/contract/index.ts';
import type { ProjectStatus } from '../../../../shared/contract/projects.ts';
import { toFailure } from '../../../../shared/errors.ts';
import { misspeltKeys } from '../../base/config/misspelt.ts';
import type { Core } from '../../base/core/core.ts';
import { findBacklog } from '../../learn/history/backlog.ts';
import { filterSql } from '../../records/memories/read.ts';
import { listCheckouts, openCheckout, type Checkout } from '../../records/projects/checkouts.ts';
import { visibleProjects } from '../../records/projects/resolve.ts';
import { modelStatus } from '../../records/search/vectors/model-status.ts';

type Health = Pick<ProjectStatus, 'pending' | 'health' | 'remedy'>;

async function checkHealth(core: Core, checkout: Checkout): Promise<Health> {
  try {
    return { pending: (await findBacklog(core, await openCheckout(core, checkout))).commits.length, health: 'ok' };
  } catch (error) {
    const { message, remedy } = toFailure(error);
    return { pending: 0, health: message, remedy };
  }
}

function counts(core: Core, project: string): Pick<ProjectStatus, 'commits' | 'memories' | 'embedded'> {
  const count = (from: string): number =>
    core.store.sql<{ n: number }>(`SELECT count(*) AS n FROM ${from} WHERE project = ?`).get(project)?.n ?? 0;
  const memories = count('memories');
  const waiting = count('unembedded CROSS JOIN memories ON memory = no');
  return { commits: count('commits'), memories, embedded: memories - waiting };
}

function tally(core: Core, expression: string): Record<string, number> {
  const { where, parameters } = filterSql({ projects: core.caller?.projects ?? null });
  const rows = core.store
    .sql<{ key: string; n: number }>(
      `SELECT ${expression} AS key, count(*) AS n FROM memories m WHERE ${where} GROUP BY 1`,
    )
    .all(...parameters);
  return Object.fromEntries(rows.map(({ key, n }) => [key, n]));
}

const BAND = `CASE WHEN confidence >= ${BANDS.explicit} THEN 'explicit' WHEN confidence >= ${BANDS.implied} THEN 'implied'
  WHEN confidence >= ${BANDS.inferred} THEN 'inferred' ELSE 'speculative' END`;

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
    kinds: tally(core, 'kind'),
    confidence: tally(core, BAND),
    warnings: allowed ? [] : misspeltKeys(core.paths.config),
  };
}
