import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ContinuumError } from '../../../../shared/errors.ts';
import { normaliseRemote } from './remote.ts';
import { gitLines, runGit, type Git } from './run.ts';

export interface Repository extends Git {
  /** The git directory that all worktrees share. */
  readonly commonDir: string;
  /** Commits whose parents a shallow clone lacks. They appear to add every file. */
  readonly shallow: ReadonlySet<string>;
  readonly remote: string | null;
  readonly partial: boolean;
}

const OLDEST_GIT = [2, 31] as const;
/** The values of PATH whose git has been found new enough. */
const checked = new Set<string | undefined>();

async function requireRecentGit(git: Git): Promise<void> {
  if (checked.has(git.env.PATH)) return;
  const [version, major, minor] = /(\d+)\.(\d+)[.\d]*/.exec(await runGit(git, ['--version'])) ?? [];
  if ((Number(major) - OLDEST_GIT[0] || Number(minor) - OLDEST_GIT[1]) < 0) {
    throw new ContinuumError('git', `git ${version} is too old.`, `Install git ${OLDEST_GIT.join('.')} or later.`);
  }
  checked.add(git.env.PATH);
}

/** Changes when a repository is made afresh in the same folder: git writes `description` once, at the start. */
export function birthOf({ commonDir }: Repository): string {
  return String(statSync(join(commonDir, 'description'), { throwIfNoEntry: false })?.mtimeMs);
}

/** The repository that holds a folder. Its `dir` is the top of the work tree, or the git directory if bare. */
export async function openRepository(git: Git): Promise<Repository> {
  await requireRecentGit(git);
  const [places, settings] = await Promise.all([
    runGit(git, ['rev-parse', '--is-inside-work-tree', '--git-common-dir', '--show-cdup']),
    gitLines(git, ['config', '--get-regexp', String.raw`^remote\..*\.(url|promisor)$`], { allow: [1] }),
  ]);
  const [inside, common = '', up = ''] = places.split('\n');
  const here = realpathSync(git.dir);
  const commonDir = resolve(here, common);
  const shallowFile = join(commonDir, 'shallow');
  const urls = settings.filter((line) => /^\S+\.url /.test(line));
  const url = urls.find((line) => line.startsWith('remote.origin.')) ?? urls[0];
  return {
    env: git.env,
    dir: inside === 'true' ? resolve(here, up) : commonDir.replace(/[\\/]\.git$/, ''),
    commonDir,
    shallow: new Set(existsSync(shallowFile) ? readFileSync(shallowFile, 'utf8').split('\n').filter(Boolean) : []),
    remote: url ? normaliseRemote(url.slice(url.indexOf(' ') + 1)) : null,
    partial: settings.some((line) => line.endsWith('.promisor true')),
  };
}

/** The commits at the ends of all branches, tags and worktrees. */
export async function readTips(git: Git): Promise<string[]> {
  const [refs, worktrees] = await Promise.all([
    gitLines(git, ['for-each-ref', '--format=%(objectname)', 'refs/heads', 'refs/remotes', 'refs/tags']),
    gitLines(git, ['worktree', 'list', '--porcelain']),
  ]);
  const heads = worktrees.flatMap((line) => /^HEAD (0*[1-9a-f][0-9a-f]*)$/.exec(line)?.[1] ?? []);
  return [...new Set([...refs, ...heads])].sort();
}

/** Every commit that the tips reach, newest first. */
export function listCommits(git: Git, tips: readonly string[], ...filters: readonly string[]): Promise<string[]> {
  if (tips.length === 0) return Promise.resolve([]);
  return gitLines(git, ['rev-list', '--ignore-missing', ...filters, '--stdin'], { input: `${tips.join('\n')}\n` });
}

/** The first commits of the history, the one that HEAD began with first. They identify a repository. */
export async function readRoots(git: Git): Promise<string[]> {
  const [main, all] = await Promise.all([
    listCommits(git, ['HEAD'], '--max-parents=0', '--first-parent'),
    readTips(git).then((tips) => listCommits(git, tips, '--max-parents=0', '--reverse')),
  ]);
  return [...new Set([...main, ...all])];
}
