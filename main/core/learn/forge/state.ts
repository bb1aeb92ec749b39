import type { Failure } from '../../../../shared/errors.ts';
import type { ForgeSetting } from '../../../../shared/settings-sources.ts';
import type { Core } from '../../base/core/core.ts';
import type { ProjectEraser } from '../../base/core/wiring.ts';
import { readJsonMeta, writeMeta } from '../../base/store/meta.ts';
import type { Store } from '../../base/store/store.ts';
import { sameName } from '../../records/projects/naming.ts';
import {
  canonicalProject,
  everyProject,
  listProjects,
  readProject,
  type Project,
} from '../../records/projects/project.ts';
import type { ProjectMover } from '../../records/projects/projection.ts';

/** How far a project's forge has been read. */
export interface Progress {
  readonly address?: string;
  readonly signedIn?: boolean;
  /** Whatever changed before this time has been read, or is ahead of the pass. */
  readonly newest?: number;
  readonly etag?: string;
  /** The same for issues, by the forge's clock. */
  readonly touched?: number;
  readonly census?: number;
  /** A pass over all pull requests that is under way. Unless it is `thorough`, it trusts their stamps. */
  readonly pass?: { readonly round: number; readonly thorough: boolean; readonly cursor?: string };
  /** The number of the last pass, and when the last thorough one ended. */
  readonly round?: number;
  readonly passed?: number;
  readonly tried?: number;
  readonly read?: number;
  readonly restUntil?: number;
  readonly trouble?: Failure;
  readonly maintainers?: readonly string[];
  readonly renamed?: string;
  readonly tokenFrom?: string;
}

export interface PullRow {
  readonly number: number;
  /** Empty when it must be read again. */
  readonly stamp: string;
  /** The last pass that met it. */
  readonly round: number;
  /** The numbers of the issues that it closed, as JSON. */
  readonly issues: string;
  /** A commit whose arrival on the main line changes what it is tied to. */
  readonly awaits: string | null;
}

const key = (project: string): string => `forge:${project}`;

export const readProgress = (store: Store, project: string): Progress => readJsonMeta(store, key(project)) ?? {};

export function saveProgress(store: Store, project: string, changes: Progress): void {
  store.write(() => writeMeta(store, key(project), JSON.stringify({ ...readProgress(store, project), ...changes })));
}

const ROWS = 'SELECT number, stamp, round, issues, awaits FROM pull_requests WHERE project = ?';

export const listPulls = (store: Store, project: string): PullRow[] =>
  store.sql<PullRow>(`${ROWS} ORDER BY number DESC`).all(project);

export const readPull = (store: Store, project: string, number: number): PullRow | undefined =>
  store.sql<PullRow>(`${ROWS} AND number = ?`).get(project, number);

export const countPulls = (store: Store, project: string, fromRound = 0): number =>
  store
    .sql<number>('SELECT count(*) FROM pull_requests WHERE project = ? AND round >= ?')
    .pluck()
    .get(project, fromRound) ?? 0;

export function savePull(store: Store, project: string, { number, stamp, round, issues, awaits }: PullRow): void {
  store
    .sql('INSERT OR REPLACE INTO pull_requests VALUES (?, ?, ?, ?, ?, ?)')
    .run(project, number, stamp, round, issues, awaits);
}

export function deletePull(store: Store, project: string, number: number): void {
  store.sql('DELETE FROM pull_requests WHERE project = ? AND number = ?').run(project, number);
}

export const dropPulls: ProjectEraser = (store, { id }) => {
  store.sql('DELETE FROM pull_requests WHERE project = ?').run(id);
  writeMeta(store, key(id), null);
};

/** Its passages move by themselves, and the next pass reads them again under their new project. */
export const movePulls: ProjectMover = (store, from) => dropPulls(store, { id: from, name: '', folders: [] });

/** The projects that are opted in. One that was joined to another goes on under that one's name. */
export function optedIn({ store, config }: Core): { project: Project; setting: ForgeSetting }[] {
  const all = config.read().forge.repositories.flatMap((setting) => {
    const named = [...listProjects(store), ...everyProject(store)].find(({ name }) => sameName(name, setting.project));
    const project = named && readProject(store, canonicalProject(store, named.id));
    return project ? [{ project, setting }] : [];
  });
  return all.filter(({ project }, i) => all.findIndex((other) => other.project.id === project.id) === i);
}

/** The one line that says what is wrong with a project's forge, if anything is. */
export function troubleOf(store: Store, project: string): string | undefined {
  const { trouble, renamed } = readProgress(store, project);
  if (trouble) return [trouble.message, trouble.remedy].filter(Boolean).join(' ');
  return (
    renamed &&
    `The repository was renamed to ${renamed}, and is still read. Give its new address to "continuum forge add --url".`
  );
}

export const forgeWarnings = (core: Core): string[] =>
  optedIn(core).flatMap(({ project: { id, name } }) => {
    const trouble = troubleOf(core.store, id);
    return trouble ? `Pull requests of ${name}: ${trouble}` : [];
  });
