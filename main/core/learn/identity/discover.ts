import { existsSync, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import type { Output } from '../../../../shared/contract/index.ts';
import { ContinuumError } from '../../../../shared/errors.ts';
import type { Core } from '../../base/core/core.ts';
import { openRepository } from '../../base/git/repository.ts';
import { folderName } from '../../records/projects/naming.ts';
import { absolutePath } from '../../records/projects/resolve.ts';
import { surveyAll } from './authors.ts';
import { rankAuthors } from './identities.ts';
import { chosenPlace, skippedAtHome, usualPlaces, type Place } from './places.ts';
import { walk } from './walk.ts';

function requireFolder(core: Core, path: string): string {
  const found = absolutePath(core, path);
  if (!existsSync(found)) throw new ContinuumError('not-found', `There is no folder ${found}.`, 'Check the path.');
  return statSync(found).isDirectory() ? found : dirname(found);
}

/** The repository that a folder lies in, if any. */
async function enclosing(core: Core, dir: string): Promise<string[]> {
  const repository = await openRepository({ dir, env: core.env }).catch(() => undefined);
  return repository ? [repository.dir] : [];
}

/** Finds repositories, those with the user's commits and recent work first. It reads and changes nothing else. */
export async function discover(core: Core, folders: readonly string[] | undefined): Promise<Output<'discover'>> {
  const [user, data] = [absolutePath(core, core.paths.user), absolutePath(core, core.paths.home)];
  const chosen = folders?.map((path) => requireFolder(core, path));
  const places: Place[] =
    chosen?.map(chosenPlace) ?? usualPlaces(user, await readdir(user).catch(() => []), process.platform);
  const atHome = skippedAtHome(process.platform);
  const skip = (folder: string): boolean =>
    folder === data || (dirname(folder) === user && atHome.has(basename(folder).toLowerCase()));
  const { repositories, truncated } = await walk(places, skip);
  // The terminal's own folder may be anywhere, and a chosen folder may lie inside a repository.
  const barren = chosen?.filter((folder) => !repositories.some((path) => path.startsWith(folder))) ?? [core.cwd];
  const around = await Promise.all(barren.map((folder) => enclosing(core, folder)));
  const paths = [...new Set([...repositories, ...around.flat()])];

  const surveys = await surveyAll(core, paths);
  const likely = (await rankAuthors(core, surveys)).filter(({ selected, suggested }) => selected || suggested);
  const own = new Set(likely.map(({ email }) => email));
  const tracked = new Set(core.config.read().projects.map(({ path }) => absolutePath(core, path)));
  const recency = (date: string | null): number => (date ? Date.parse(date) : 0);
  return {
    repositories: surveys
      .map(({ path, authors, lastCommit, problem }) => ({
        path,
        name: folderName(path),
        tracked: tracked.has(path),
        commits: authors.reduce((total, { commits }) => total + commits, 0),
        ownCommits: authors.reduce((total, { commits, email }) => total + (own.has(email) ? commits : 0), 0),
        lastCommit,
        problem,
      }))
      .sort(
        (a, b) =>
          Math.sign(b.ownCommits) - Math.sign(a.ownCommits) ||
          recency(b.lastCommit) - recency(a.lastCommit) ||
          (a.path < b.path ? -1 : 1),
      ),
    searched: places.map(({ folder }) => folder).filter((folder) => existsSync(folder)),
    truncated,
  };
}
