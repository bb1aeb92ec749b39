import { existsSync } from 'node:fs';
import type { Output } from '../../../../shared/contract/index.ts';
import { ContinuumError } from '../../../../shared/errors.ts';
import type { Core } from '../../base/core/core.ts';
import { openRepository } from '../../base/git/repository.ts';
import { withLock } from '../../base/store/lock.ts';
import { deleteCheckout, listCheckouts, openTracked } from '../../records/projects/checkouts.ts';
import { folderName, sameName } from '../../records/projects/naming.ts';
import { absolutePath, findProject, unknownProject } from '../../records/projects/resolve.ts';
import { openCheckout } from './identify.ts';

function dropFolders(core: Core, paths: readonly string[]): void {
  if (paths.length === 0) return;
  core.config.save({ projects: core.config.read().projects.filter(({ path }) => !paths.includes(path)) });
  for (const path of paths) deleteCheckout(core, path);
}

/** Tracks all of the folders, or none if one is no repository. */
export async function track(core: Core, paths: readonly string[]): Promise<Output<'track'>> {
  const folders: string[] = [];
  for (const path of paths) {
    const dir = absolutePath(core, path);
    if (!existsSync(dir)) throw new ContinuumError('not-found', `There is no folder ${dir}.`, 'Check the path.');
    const known = listCheckouts(core).find((checkout) => absolutePath(core, checkout.path) === dir);
    folders.push((await (known ? openTracked(core, known.path) : openRepository({ dir, env: core.env }))).dir);
  }
  return withLock(core.paths.home, 'projects', async () => {
    const projects: Output<'track'>['projects'] = [];
    for (const path of folders) {
      const tracked = listCheckouts(core).find((checkout) => absolutePath(core, checkout.path) === path);
      const { project } = await openCheckout(core, tracked ?? { path, name: folderName(path), tips: null });
      if (!tracked) {
        // A project that reappears while its old folder is gone has moved.
        const gone = listCheckouts(core).filter((other) => other.project?.id === project.id && !existsSync(other.path));
        dropFolders(
          core,
          gone.map((other) => other.path),
        );
        core.config.save({ projects: [...core.config.read().projects, { path, name: project.name }] });
      }
      projects.push({ name: project.name, path, added: !tracked });
    }
    return { projects };
  });
}

export function untrack(core: Core, nameOrPath: string): Promise<Output<'untrack'>> {
  return withLock(core.paths.home, 'projects', () => {
    const project = findProject(core, nameOrPath);
    const all = listCheckouts(core);
    const atPath = all.filter(({ path }) => absolutePath(core, path) === absolutePath(core, nameOrPath));
    const named = all.filter(
      (other) => sameName(other.name, nameOrPath) || (project && other.project?.id === project.id),
    );
    const [first, ...rest] = atPath.length > 0 ? atPath : named;
    if (!first) {
      if (!project) throw unknownProject(core, nameOrPath);
      throw new ContinuumError('not-found', `${project.name} has no tracked folder on this computer.`);
    }
    const paths = [first, ...rest].map(({ path }) => path);
    dropFolders(core, paths);
    const isKin = ({ name, project }: typeof first): boolean =>
      project ? project.id === first.project?.id : sameName(name, first.name);
    const kept = all.filter((other) => isKin(other) && !paths.includes(other.path)).map(({ path }) => path);
    return { name: first.name, paths, kept };
  });
}
