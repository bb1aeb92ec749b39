import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { ContinuumError } from '../../../../shared/errors.ts';
import { plural } from '../../../../shared/format.ts';
import type { Core } from '../../base/core/core.ts';
import { rangesOf, type Range } from '../../base/git/blame.ts';
import type { Repository } from '../../base/git/repository.ts';
import { listCheckouts, repositoryOf, trackedAround } from '../../records/projects/checkouts.ts';
import type { Project } from '../../records/projects/project.ts';
import { absolutePath, projectAt, requireProject, visibleProjects } from '../../records/projects/resolve.ts';

export const MAX_FILE_BYTES = 2_000_000;

export interface Located {
  readonly project: Project;
  /** Absent when this computer cannot open one. */
  readonly repository?: Repository;
  /** From the top of the repository, with forward slashes. */
  readonly path: string;
}

export interface Asked extends Located {
  readonly repository: Repository;
  readonly committed: readonly string[];
  /** For each line of HEAD that is asked about, its number in the working file. */
  readonly lines: ReadonlyMap<number, number>;
  readonly whole: boolean;
}

/** The one project that has a file at this relative path, for a caller whose working directory says nothing. */
function projectWithFile(core: Core, path: string): Project | undefined {
  const holders = new Set(
    listCheckouts(core)
      .filter((checkout) => existsSync(join(checkout.path, path)))
      .map(({ project }) => project?.id),
  );
  const projects = visibleProjects(core).filter(({ id }) => holders.has(id));
  return projects.length === 1 ? projects[0] : undefined;
}

/** A path may be absolute, or relative to the working directory or to the top of the project. */
export async function locate(core: Core, given: string, projectName: string | undefined): Promise<Located> {
  const named = projectName === undefined ? undefined : requireProject(core, projectName);
  const absolute = absolutePath(core, given);
  const holder = projectAt(core, absolute);
  const project = named ?? holder ?? (isAbsolute(given) ? undefined : projectWithFile(core, given));
  if (!project) {
    const remedy = 'Track its repository with "continuum track PATH", or name the project.';
    throw new ContinuumError('not-found', `${given} is not in a tracked repository.`, remedy);
  }
  let dir = absolute;
  while (dir !== dirname(dir) && !statSync(dir, { throwIfNoEntry: false })?.isDirectory()) dir = dirname(dir);
  // The file may be in a linked worktree, whose HEAD is its own.
  const around = holder?.id === project.id ? await trackedAround(core, project.id, dir) : undefined;
  const repository = around ?? (await repositoryOf(core, project.id));
  const top =
    repository?.dir ?? listCheckouts(core).find((checkout) => checkout.project?.id === project.id)?.path ?? core.cwd;
  const fromTop = !isAbsolute(given) && (!around || (!existsSync(absolute) && existsSync(join(top, given))));
  const path = relative(top, fromTop ? join(top, given) : absolute)
    .split(sep)
    .join('/');
  if (/^\.\.(\/|$)|\n/.test(path) || isAbsolute(path)) {
    throw new ContinuumError(
      'invalid-input',
      `${given} is outside ${project.name}.`,
      'Give a path inside the repository.',
    );
  }
  return { project, repository, path };
}

export function parseRange(lines: string): Range {
  const [first = 0, last = first] = lines.split(/[-,]/).map(Number);
  if (first >= 1 && last >= first) return [first, last];
  throw new ContinuumError(
    'invalid-input',
    `"${lines}" is not a range of lines.`,
    'Lines count from 1, the first before the last.',
  );
}

/** A range may run past the end of its file, but not begin there. */
export function withinFile(path: string, lines: readonly string[], [first, last]: Range): Range {
  if (first <= lines.length) return [first, Math.min(last, lines.length)];
  throw new ContinuumError(
    'invalid-input',
    `${path} has only ${plural(lines.length, 'line')}.`,
    'Give a line within it.',
  );
}

export const splitLines = (text: string): string[] => (text ? text.replace(/\r?\n$/, '').split(/\r?\n/) : []);

/** The file's lines as the user sees them, which may not be committed yet, or even saved. */
export function readWorkingLines(repository: Repository, path: string, unsaved?: string): string[] | undefined {
  if (unsaved !== undefined) return splitLines(unsaved);
  const file = join(repository.dir, path);
  const stats = statSync(file, { throwIfNoEntry: false });
  return stats?.isFile() && stats.size <= MAX_FILE_BYTES ? splitLines(readFileSync(file, 'utf8')) : undefined;
}

/** For each committed line that is among these lines of the working file, its number there. */
export function mapLines(
  working: readonly string[],
  committed: readonly string[],
  [first, last]: Range,
): Map<number, number> {
  const places = Map.groupBy(committed.keys(), (i) => committed[i]?.trim());
  const mapped = new Map<number, number>();
  let shift = 0;
  for (let at = first - 1; at < last; at++) {
    const agreement = (i: number): number =>
      [-3, -2, -1, 1, 2, 3].filter((step) => working[at + step] === committed[i + step]).length -
      Math.abs(i - at - shift) / 1e6;
    const same = places.get(working[at]?.trim()) ?? [];
    const unmoved = committed[at + shift] === working[at] && agreement(at + shift) === 6;
    const best = unmoved ? at + shift : same.reduce((a, b) => (agreement(b) > agreement(a) ? b : a), same[0] ?? -1);
    if (best < 0 || (same.length > 1 && agreement(best) < 0.5)) continue;
    shift = best - at;
    mapped.set(best + 1, at + 1);
  }
  return mapped;
}

/** Line numbers as "4-9, 12". */
export function formatLines(lines: readonly number[]): string {
  return rangesOf(lines)
    .map(([first, last]) => (last > first ? `${first}-${last}` : first))
    .join(', ');
}
