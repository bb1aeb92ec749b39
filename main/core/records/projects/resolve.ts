import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { distance } from 'fastest-levenshtein';
import { ContinuumError } from '../../../../shared/errors.ts';
import { realPath } from '../../../system/files.ts';
import { expandHome } from '../../../system/paths.ts';
import type { Core } from '../../base/core/core.ts';
import { redact } from '../../text/redact.ts';
import { listCheckouts } from './checkouts.ts';
import { folderName, namedProject, sameName } from './naming.ts';
import { listProjects, type Project } from './project.ts';

export function absolutePath(core: Core, path: string): string {
  return realPath(resolve(core.cwd, expandHome(path, core.paths.user)));
}

export function looksLikePath(text: string): boolean {
  return /^(\.\.?|~)$|[\\/]/.test(text);
}

export function visibleProjects(core: Core): Project[] {
  return listProjects(core.store).filter(({ id }) => core.caller?.projects?.includes(id) ?? true);
}

/** The main work tree of the linked worktree that holds a path. Read from `.git` itself, to start no process. */
function mainWorktree(path: string): string | undefined {
  for (let dir = path; dir !== dirname(dir); dir = dirname(dir)) {
    if (!existsSync(join(dir, '.git'))) continue;
    if (!statSync(join(dir, '.git')).isFile()) return undefined;
    const main = /^gitdir: (.+?)(?:[\\/]\.git)?[\\/]worktrees[\\/]/.exec(readFileSync(join(dir, '.git'), 'utf8'))?.[1];
    return main && realPath(resolve(dir, main));
  }
  return undefined;
}

/** The project whose tracked folder, or one of whose worktrees, holds a path. */
export function projectAt(core: Core, path: string): Project | undefined {
  const checkouts = listCheckouts(core)
    .map(({ path: folder, project }) => ({ folder: absolutePath(core, folder) + sep, project }))
    .sort((a, b) => b.folder.length - a.folder.length);
  const holder = (place: string | undefined): string | undefined =>
    place && checkouts.find(({ folder }) => (place + sep).startsWith(folder))?.project?.id;
  const absolute = absolutePath(core, path);
  const id = holder(absolute) ?? holder(mainWorktree(absolute));
  return visibleProjects(core).find((project) => project.id === id);
}

export function findProject(core: Core, nameOrPath: string): Project | undefined {
  const named = visibleProjects(core).filter(({ id, name }) => id === nameOrPath || sameName(name, nameOrPath));
  if (named.length > 1) {
    const remedy = `Give its path, or one of the ids ${named.map(({ id }) => id).join(', ')}.`;
    throw new ContinuumError('conflict', `Several projects are called "${nameOrPath}".`, remedy);
  }
  return named[0] ?? (looksLikePath(nameOrPath) ? projectAt(core, nameOrPath) : undefined);
}

export function unknownProject(core: Core, nameOrPath: string): ContinuumError {
  const wanted = folderName(nameOrPath).toLowerCase();
  const gap = (name: string): number => (name.includes(wanted) ? 0 : distance(name, wanted));
  const names = visibleProjects(core).map(({ name }) => name);
  const nearest = names.sort((a, b) => gap(a.toLowerCase()) - gap(b.toLowerCase())).slice(0, 5);
  const remedy = nearest.length ? `Nearest: ${nearest.join(', ')}.` : 'Add one with "continuum track PATH".';
  return new ContinuumError('not-found', `There is no project "${nameOrPath}".`, remedy);
}

export function requireProject(core: Core, nameOrPath: string): Project {
  const project = findProject(core, nameOrPath);
  if (!project) throw unknownProject(core, nameOrPath);
  return project;
}

/** The ids of the projects that a query may cover: the named one, else all that the caller may see (null). */
export function projectScope(core: Core, nameOrPath: string | undefined): readonly string[] | null {
  return nameOrPath === undefined ? (core.caller?.projects ?? null) : [requireProject(core, nameOrPath).id];
}

/** A note may name a project that does not exist yet. */
export function projectForNote(core: Core, nameOrPath: string): Project {
  const project = findProject(core, nameOrPath);
  if (project) return project;
  if (core.caller?.projects) throw unknownProject(core, nameOrPath);
  const isFolder = looksLikePath(nameOrPath) && existsSync(absolutePath(core, nameOrPath));
  return namedProject(core, redact(isFolder ? folderName(absolutePath(core, nameOrPath)) : nameOrPath));
}
