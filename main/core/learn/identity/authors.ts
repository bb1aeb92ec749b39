import { toFailure } from '../../../../shared/errors.ts';
import type { Core } from '../../base/core/core.ts';
import { gitLines, runGit } from '../../base/git/run.ts';

export interface Author {
  readonly name: string;
  /** In lower case, after `.mailmap`. */
  readonly email: string;
  readonly commits: number;
}

/** Who wrote a repository's history. */
export interface Survey {
  readonly path: string;
  readonly authors: readonly Author[];
  readonly lastCommit: string | null;
  readonly problem?: string;
}

const AT_ONCE = 4;
const HISTORY = ['--ignore-missing', 'HEAD', '--branches', '--remotes', '--tags'];

async function survey(core: Core, path: string): Promise<Survey> {
  const git = { dir: path, env: core.env };
  try {
    const last = (await runGit(git, ['log', '-1', '--format=%cI', ...HISTORY, '--'])).trim();
    // Given no commit, shortlog would wait for a log on its input.
    const lines = last ? await gitLines(git, ['shortlog', '-sne', '--no-merges', ...HISTORY, '--']) : [];
    const authors = lines.flatMap((line) => {
      const [, commits, name = '', email = ''] = /^\s*(\d+)\t(.*?) ?<([^<]*)>$/.exec(line) ?? [];
      return commits ? { name, email: email.toLowerCase(), commits: Number(commits) } : [];
    });
    return { path, authors, lastCommit: last || null };
  } catch (error) {
    const { message, remedy } = toFailure(error);
    return { path, authors: [], lastCommit: null, problem: remedy ? `${message} ${remedy}` : message };
  }
}

export async function surveyAll(core: Core, paths: readonly string[]): Promise<Survey[]> {
  const surveys: Survey[] = [];
  const waiting = paths.entries();
  const work = async (): Promise<void> => {
    for (const [place, path] of waiting) surveys[place] = await survey(core, path);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  return surveys;
}
