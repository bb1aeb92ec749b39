import type { Core } from '../../base/core/core.ts';
import { readCommits } from '../../base/git/history.ts';
import type { FilePatch } from '../../base/git/patch.ts';
import type { Repository } from '../../base/git/repository.ts';
import { gitLines, runGit } from '../../base/git/run.ts';
import { repositoryOf } from '../../records/projects/checkouts.ts';
import { ignoreGlobs } from '../../records/projects/ignore.ts';
import { UNREAD_GLOBS } from '../../text/file-roles.ts';
import { tellingLines } from './edits.ts';
import type { CommitSign, Edit, Transcript } from './transcript.ts';

/** A commit that a conversation made, or that holds its edits. */
export interface MadeCommit {
  readonly id: string;
  /** When the conversation made it, or else the last of its edits. */
  readonly time: number;
  /** The edits that it holds, each with its path in the repository. */
  readonly edits: readonly Pick<Edit, 'time' | 'path'>[];
}

interface Listed {
  readonly id: string;
  /** The author's time, which a rebase keeps, and the committer's. */
  readonly written: number;
  readonly committed: number;
  readonly title: string;
  readonly files: readonly string[];
}

/** How far the time of a commit may be from that of the command that made it. */
const SLACK_MS = 60_000;
/** The same, where the command has the commit's title: hooks, and tests in the same command, take their time. */
const TITLED_SLACK_MS = 15 * SLACK_MS;
/** Edits are looked for in the commits of so long after them. */
export const UNCOMMITTED_MS = 7 * 86_400_000;
const REBASED_MS = 60 * 86_400_000;
const MOST_COMMITS = 300;
/** Most work is committed within this time, and an amend comes as soon after its commit. */
const SOON_MS = 3 * 3_600_000;
/** A commit holds a conversation's work with this share of its own lines or of the edits', or soon after with so many. */
const ENOUGH = { lines: 4, share: 0.5 } as const;

async function listCommits(repository: Repository, from: number, to: number): Promise<Listed[]> {
  const range = [`--since=${new Date(from).toISOString()}`, `--until=${new Date(to + REBASED_MS).toISOString()}`];
  const format = ['--format=%x01%H %at %ct %s', ...(repository.partial ? ['--no-renames'] : []), '--name-only'];
  const refs = ['--ignore-missing', '--branches', '--remotes', '--tags', 'HEAD', '--'];
  const log = await runGit(repository, ['log', '--no-merges', ...range, ...format, ...refs]);
  return log
    .split('\u0001')
    .slice(1)
    .map((entry): Listed => {
      const [header = '', ...files] = entry.split('\n').filter(Boolean);
      const [id = '', written, committed, ...title] = header.split(' ');
      return {
        id,
        written: Number(written) * 1000,
        committed: Number(committed) * 1000,
        title: title.join(' '),
        files,
      };
    })
    .filter(({ written }) => written <= to)
    .sort((a, b) => a.written - b.written || a.committed - b.committed);
}

/** The commits of the `git commit` calls: by the id that git printed, by title and time, or by time alone. */
async function byCommand(
  repository: Repository,
  signs: readonly CommitSign[],
  listed: readonly Listed[],
): Promise<MadeCommit[]> {
  const named = signs.filter(({ id }) => /^[0-9a-f]{7,64}$/.test(id ?? ''));
  const input = named.map(({ id }) => `${id}\n`).join('');
  const found = named.length > 0 ? await gitLines(repository, ['cat-file', '--batch-check'], { input }) : [];
  return signs.flatMap((sign) => {
    const { time, command = '' } = sign;
    const [printed = '', type] = found[named.indexOf(sign)]?.split(' ') ?? [];
    const gap = ({ written, committed }: Listed): number =>
      Math.min(Math.abs(written - time), Math.abs(committed - time));
    const near = listed.filter((commit) => gap(commit) <= TITLED_SLACK_MS).sort((a, b) => gap(a) - gap(b));
    const own = type === 'commit' ? listed.find(({ id }) => id === printed) : undefined;
    const titled = near.find(({ title }) => title && command.replaceAll('\\', '').includes(title));
    const made = own ?? titled ?? near.find((commit) => !sign.id && gap(commit) <= SLACK_MS);
    const ids = [...(type === 'commit' ? [printed] : []), ...copiesOf(made, listed)];
    return ids.map((id) => ({ id, time, edits: [] }));
  });
}

/** A rebase or a cherry-pick keeps the author's time and the title. */
const isCopy = (one: Listed, other: Listed | undefined): boolean =>
  one.written === other?.written && one.title === other.title;
const copiesOf = (commit: Listed | undefined, listed: readonly Listed[]): string[] =>
  listed.flatMap((other) => (isCopy(other, commit) ? other.id : []));

const isAt = (edit: Edit, path: string): boolean => `/${edit.path}`.endsWith(`/${path}`);
const signed = ({ added, removed }: Pick<Edit, 'added' | 'removed'>): string[] => [
  ...added.map((line) => `+${line}`),
  ...removed.map((line) => `-${line}`),
];
const linesOf = ({ hunks }: FilePatch): Set<string> =>
  new Set(
    hunks.flatMap(({ added, removed }) => signed({ added: tellingLines(added), removed: tellingLines(removed) })),
  );

/** A small edit may replace only a part of a line. */
function sharedLines(edit: Edit, lines: ReadonlySet<string>): string[] {
  const own = signed(edit);
  const isPart = (part: string): boolean =>
    [...lines].some((line) => line[0] === part[0] && line.includes(part.slice(1)));
  return own.length <= 2 && own.every(isPart) ? own : own.filter((line) => lines.has(line));
}

/** An amended commit keeps its author's time, and takes in later edits. */
function follows({ committed, written }: Listed, { time }: Edit): boolean {
  const isAmended = time - written <= SOON_MS && committed >= time - SLACK_MS && committed - time <= TITLED_SLACK_MS;
  return isAmended || (written >= time - SLACK_MS && written <= time + UNCOMMITTED_MS);
}

/** An edit belongs to the first commit after it that changes the same lines of the same file. */
async function byEdits(
  repository: Repository,
  skip: readonly string[],
  edits: readonly Edit[],
  listed: readonly Listed[],
): Promise<MadeCommit[]> {
  const candidates = listed
    .filter((commit) => edits.some((edit) => follows(commit, edit) && commit.files.some((path) => isAt(edit, path))))
    .slice(0, MOST_COMMITS);
  const takers = new Map<Edit, Listed>();
  const made: MadeCommit[] = [];
  let next = 0;
  for await (const { id, patches } of readCommits(
    repository,
    candidates.map((commit) => commit.id),
    { skip },
  )) {
    const commit = candidates[next++] as Listed;
    const files = patches.map((patch) => ({ path: patch.path, lines: linesOf(patch) }));
    const held = files.flatMap(({ path, lines }) =>
      edits
        .filter((edit) => isAt(edit, path) && follows(commit, edit) && isCopy(commit, takers.get(edit) ?? commit))
        .flatMap((edit) => {
          const shared = sharedLines(edit, lines);
          return shared.length > 0 ? { edit, path, shared } : [];
        }),
    );
    const shared = new Set(held.flatMap(({ path, shared }) => shared.map((line) => path + line))).size;
    const whole = files.reduce((sum, { lines }) => sum + lines.size, 0);
    const edited = new Set(held.flatMap(({ edit, path }) => signed(edit).map((line) => path + line))).size;
    const isSoon = held.some(({ edit }) => commit.written - edit.time <= SOON_MS);
    const needed = isSoon
      ? Math.min(ENOUGH.lines, ENOUGH.share * Math.min(whole, edited))
      : ENOUGH.share * Math.min(whole, Math.max(edited, 10 * ENOUGH.lines));
    if (shared === 0 || shared < needed) continue;
    for (const { edit } of held) takers.set(edit, commit);
    const own = held.map(({ edit: { time }, path }) => ({ time, path }));
    made.push({ id, time: Math.max(...own.map(({ time }) => time)), edits: own });
  }
  return made;
}

/** The commits that a conversation led to, as the repository has them, oldest first. */
export async function resolveCommits(
  core: Core,
  project: string,
  transcript: Pick<Transcript, 'commits' | 'edits'>,
): Promise<MadeCommit[]> {
  const [signs, edits] = [transcript.commits, transcript.edits.filter(({ time }) => time > 0)];
  const repository = signs.length + edits.length > 0 ? await repositoryOf(core, project) : undefined;
  if (!repository) return [];
  const times = [...signs, ...edits].flatMap(({ time }) => (time > 0 ? time : [])).sort((a, b) => a - b);
  const [first, last = 0] = [times[0], times.at(-1)];
  const listed = first ? await listCommits(repository, first - TITLED_SLACK_MS, last + UNCOMMITTED_MS) : [];
  const skip = [...ignoreGlobs(core, project), ...UNREAD_GLOBS];
  const all = [...(await byCommand(repository, signs, listed)), ...(await byEdits(repository, skip, edits, listed))];
  return [...Map.groupBy(all, ({ id }) => id)]
    .map(([id, ties]) => ({ id, time: ties[0]?.time ?? NaN, edits: ties.flatMap((tie) => tie.edits) }))
    .sort((a, b) => a.time - b.time || 0);
}

/** Whether it edited anything after the last of its work that was committed. */
export function hasLooseEdits({ edits }: Transcript, commits: readonly MadeCommit[]): boolean {
  const last = commits.at(-1)?.time ?? 0;
  return edits.some(({ time }) => time > last);
}
