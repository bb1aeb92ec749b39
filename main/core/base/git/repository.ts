import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ContinuumError } from '../../../../shared/errors.ts';
import { gitLines, runGit, type Git } from './run.ts';

export interface Repository extends Git {
  /** The git directory that all worktrees share. */
  readonly commonDir: string;
  /** Commits whose parents a shallow clone lacks. They appear to add every file. */
  readonly shallow: ReadonlySet<string>;
  /** The remote that it belongs to, as the settings spell it. */
  readonly origin: { readonly name: string; readonly url: string } | null;
  readonly partial: boolean;
  /** `user.email`, as git would take it here. */
  readonly email?: string;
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
    gitLines(git, ['config', '--get-regexp', String.raw`^remote\..*\.(url|promisor)$|^user\.email$`], { allow: [1] }),
  ]);
  const [inside, common = '', up = ''] = places.split('\n');
  const here = realpathSync.native(git.dir);
  const commonDir = resolve(here, common);
  const shallowFile = join(commonDir, 'shallow');
  const remotes = settings.flatMap((line) => {
    const [, name, url] = /^remote\.(\S+)\.url (.+)/.exec(line) ?? [];
    return name && url ? { name, url } : [];
  });
  // By custom, `upstream` is the repository that this one was forked from.
  const origin =
    remotes.find(({ name }) => name === 'origin') ?? remotes.find(({ name }) => name !== 'upstream') ?? remotes[0];
  return {
    env: git.env,
    dir: inside === 'true' ? resolve(here, up) : commonDir.replace(/[\\/]\.git$/, ''),
    commonDir,
    shallow: new Set(existsSync(shallowFile) ? readFileSync(shallowFile, 'utf8').split('\n').filter(Boolean) : []),
    origin: origin ?? null,
    partial: settings.some((line) => line.endsWith('.promisor true')),
    email: settings
      .findLast((line) => line.startsWith('user.email '))
      ?.slice('user.email '.length)
      .trim(),
  };
}

/** Every commit that the tips reach, newest first. */
export function listCommits(git: Git, tips: readonly string[], ...filters: readonly string[]): Promise<string[]> {
  if (tips.length === 0) return Promise.resolve([]);
  return gitLines(git, ['rev-list', '--ignore-missing', ...filters, '--stdin'], { input: `${tips.join('\n')}\n` });
}

/** Those of some parentless commits that git would now show with a parent or with files. */
export async function withContent(git: Git, ids: readonly string[]): Promise<string[]> {
  if (ids.length === 0) return [];
  const input = `${ids.join('\n')}\n`;
  const [children, diffs] = await Promise.all([
    listCommits(git, ids, '--no-walk', '--min-parents=1'),
    // A partial clone may lack the tree.
    gitLines(git, ['diff-tree', '--stdin', '--root', '--name-only'], { input, allow: [128] }),
  ]);
  return ids.filter((id) => children.includes(id) || diffs.includes(id));
}
