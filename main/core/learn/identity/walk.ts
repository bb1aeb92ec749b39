import type { Dirent } from 'node:fs';
import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { SKIPPED, type Place } from './places.ts';

export interface Walk {
  readonly repositories: readonly string[];
  readonly truncated: boolean;
}

export interface WalkLimits {
  readonly folders: number;
  readonly repositories: number;
}

const LIMITS: WalkLimits = { folders: 50_000, repositories: 1_000 };
/** Inside a repository, another one is looked for only this deep: the rest is its source tree. */
const NESTED_DEPTH = 2;
const AT_ONCE = 32;

/** A submodule is its parent's dependency. A linked worktree stands for the repository that it belongs to. */
async function repositoryIn(folder: string, entries: readonly Dirent[]): Promise<string | undefined> {
  const git = entries.find(({ name }) => name === '.git');
  if (!git) return isBare(entries) ? folder : undefined;
  if (!git.isFile()) return folder;
  const link = await readFile(join(folder, '.git'), 'utf8').catch(() => '');
  if (/[\\/]\.git[\\/]modules[\\/]/.test(link)) return undefined;
  const main = /^gitdir: (.+?)(?:[\\/]\.git)?[\\/]worktrees[\\/]/.exec(link)?.[1];
  return main ? realpath(main).catch(() => folder) : folder;
}

function isBare(entries: readonly Dirent[]): boolean {
  return ['HEAD', 'objects', 'refs'].every((part) => entries.some(({ name }) => name === part));
}

async function subfolder(folder: string, entry: Dirent): Promise<string | undefined> {
  const path = join(folder, entry.name);
  if (entry.name.startsWith('.') || SKIPPED.has(entry.name.toLowerCase())) return undefined;
  if (entry.isDirectory()) return path;
  const linked = entry.isSymbolicLink() && (await stat(path).catch(() => undefined))?.isDirectory();
  return linked ? realpath(path) : undefined;
}

/** Finds repositories breadth first, so that a limit cuts off the deepest. A folder that cannot be read is passed over. */
export async function walk(
  places: readonly Place[],
  skip: (folder: string) => boolean,
  limits = LIMITS,
): Promise<Walk> {
  const found = new Set<string>();
  const seen = new Set<string>();
  const visit = async ({ folder, depth }: Place, top: boolean): Promise<Place[]> => {
    const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
    const repository = await repositoryIn(folder, entries);
    if (repository) found.add(repository);
    // A home folder may itself be a repository of dotfiles.
    const left = (repository && !top ? Math.min(depth, NESTED_DEPTH) : depth) - 1;
    if (left < 0 || isBare(entries)) return [];
    const children = await Promise.all(entries.map((entry) => subfolder(folder, entry)));
    return children.flatMap((child) => (child && !skip(child) ? { folder: child, depth: left } : []));
  };
  for (const place of places) {
    const start = { ...place, folder: await realpath(place.folder).catch(() => place.folder) };
    const queue = [start];
    while (queue.length > 0) {
      if (seen.size >= limits.folders || found.size >= limits.repositories) {
        return { repositories: [...found], truncated: true };
      }
      const batch = queue.splice(0, AT_ONCE).filter(({ folder }) => !seen.has(folder) && seen.add(folder));
      for (const children of await Promise.all(batch.map((next) => visit(next, next === start)))) {
        for (const child of children) queue.push(child);
      }
    }
  }
  return { repositories: [...found], truncated: false };
}
