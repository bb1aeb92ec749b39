import { existsSync } from 'node:fs';
import { isAbsolute, join, posix, relative, dirname } from 'node:path';
import { ContinuumError } from '../../../../shared/errors.ts';
import type { Core } from '../../base/core/core.ts';
import { listCheckouts } from './checkouts.ts';
import type { Project } from './project.ts';
import { absolutePath, projectAt, requireProject, visibleProjects } from './resolve.ts';

/** The named project, else that of the working directory, else the only one there is. */
export function meantProject(core: Core, name: string | undefined): Project {
  if (name !== undefined) return requireProject(core, name);
  const all = visibleProjects(core);
  const project = projectAt(core, core.cwd) ?? (all.length === 1 ? all[0] : undefined);
  if (project) return project;
  throw new ContinuumError(
    'invalid-input',
    `${core.cwd} is in no tracked project.`,
    'Name one, or run this in its folder.',
  );
}

/** Where a project's own files go: the work tree that the user is in, else its first tracked folder. */
export function folderOf(core: Core, project: Project, hint = core.cwd): string | undefined {
  const here = projectAt(core, hint)?.id === project.id ? workTreeOf(absolutePath(core, hint)) : undefined;
  const tracked = listCheckouts(core).filter((checkout) => checkout.project?.id === project.id);
  return here ?? tracked.map(({ path }) => path).find((path) => workTreeOf(path) === path);
}

/** The top of the work tree that holds a path. */
export function workTreeOf(path: string): string | undefined {
  if (existsSync(join(path, '.git'))) return path;
  return dirname(path) === path ? undefined : workTreeOf(dirname(path));
}

/** A path as git names it. */
export function pathInProject(core: Core, file: string): string {
  const absolute = isAbsolute(file) ? absolutePath(core, file) : undefined;
  const path = absolute ? relative(workTreeOf(absolute) ?? dirname(absolute), absolute) : file;
  return posix.normalize(path.replaceAll('\\', '/')).replace(/\/$/, '');
}
