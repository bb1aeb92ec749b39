import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { toFailure } from '../../../../shared/errors.ts';
import type { Core } from '../../base/core/core.ts';
import { runGit, streamGit, type Git } from '../../base/git/run.ts';

export interface Author {
  readonly name: string;
  /** In lower case, after `.mailmap`. */
  readonly email: string;
  readonly commits: number;
}

/** Who wrote a repository's history. */
export interface Survey {
  readonly path: string;
  /** The id of its project, if it is known. */
  readonly project?: string;
  readonly authors: readonly Author[];
  readonly lastCommit: string | null;
  readonly problem?: string;
}

const AT_ONCE = 4;
const HISTORY = ['--ignore-missing', 'HEAD', '--branches', '--remotes', '--tags'];

/** Passes over the commits in `counted`, and adds the others to it. */
async function countAuthors(git: Git, counted: Set<number> | undefined): Promise<Author[]> {
  const log = streamGit(git, ['log', '--no-merges', '--format=%H %aN <%aE>', ...HISTORY, '--']);
  const counts = new Map<string, number>();
  for await (const line of createInterface({ input: Readable.from(log) })) {
    // The first 52 bits of an id tell commits apart, and take little room.
    const id = Number.parseInt(line.slice(0, 13), 16);
    if (counted?.has(id)) continue;
    counted?.add(id);
    const author = line.slice(line.indexOf(' ') + 1);
    counts.set(author, (counts.get(author) ?? 0) + 1);
  }
  return [...counts].flatMap(([author, commits]) => {
    const [, name = '', email] = /^(.*?) ?<([^<]*)>$/.exec(author) ?? [];
    return email === undefined ? [] : { name, email: email.toLowerCase(), commits };
  });
}

async function survey(core: Core, path: string, counted: Set<number> | undefined): Promise<Survey> {
  const git = { dir: path, env: core.env };
  try {
    const last = (await runGit(git, ['log', '-1', '--format=%cI', ...HISTORY, '--'])).trim();
    return { path, authors: last ? await countAuthors(git, counted) : [], lastCommit: last || null };
  } catch (error) {
    const { message, remedy } = toFailure(error);
    return { path, authors: [], lastCommit: null, problem: remedy ? `${message} ${remedy}` : message };
  }
}

/** A commit that several repositories of one group have counts for one of them. */
export async function surveyAll(
  core: Core,
  paths: readonly string[],
  groupOf?: (place: number) => string | undefined,
): Promise<Survey[]> {
  const surveys: Survey[] = [];
  const groups = paths.map((_, place) => groupOf?.(place));
  const shared = groups.filter((group, place) => group !== undefined && groups.indexOf(group) < place);
  const counted = new Map(shared.map((group) => [group, new Set<number>()]));
  const waiting = paths.entries();
  const work = async (): Promise<void> => {
    for (const [place, path] of waiting) surveys[place] = await survey(core, path, counted.get(groups[place]));
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  return surveys;
}
