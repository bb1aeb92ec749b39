import { exclusions } from './exclusions.ts';
import type { Repository } from './repository.ts';
import { gitLines, runGit, SAFE_DIFF_ARGUMENTS, streamGit } from './run.ts';
import { splitStream } from './split.ts';
import { unquotePath } from './patch.ts';

/** First and last line, from 1. */
export type Range = readonly [number, number];

export interface BlamedLine {
  /** Its number in the version that was asked about. */
  readonly line: number;
  readonly commit: string;
  /** The file's name and the line's number in that commit. */
  readonly path: string;
  readonly lineThen: number;
}

/** A file as a commit has it, or undefined. The work tree is never given to git, which would run its clean filters. */
export async function readCommitted(
  repository: Repository,
  path: string,
  commit = 'HEAD',
): Promise<string | undefined> {
  const input = `${commit}:${path}\n`;
  const output = await runGit(repository, ['cat-file', '--batch=%(objecttype)'], { input });
  return output.startsWith('blob\n') ? output.slice('blob\n'.length, -1) : undefined;
}

/** Line numbers as runs of consecutive ones. */
export function rangesOf(lines: readonly number[]): Range[] {
  const sorted = [...new Set(lines)].sort((a, b) => a - b);
  return [...Map.groupBy(sorted, (line, i) => line - i).values()].map((run) => [run[0] ?? 1, run.at(-1) ?? 1]);
}

/** Beyond this many ranges, the span of them all is asked for: a command line has a limit. */
const RANGES = 200;

function fewRanges(lines: readonly number[]): Range[] {
  const ranges = rangesOf(lines);
  return ranges.length > RANGES ? [[ranges[0]?.[0] ?? 1, ranges.at(-1)?.[1] ?? 1]] : ranges;
}

/** Who last changed some lines of a commit's file, past renames of the file and changes of white space. */
export async function blame(
  repository: Repository,
  { commit: from, path }: { readonly commit: string; readonly path: string },
  lines: readonly number[],
  signal?: AbortSignal,
): Promise<BlamedLine[]> {
  const ranges = fewRanges(lines).map((range) => `-L${range.join()}`);
  // The repository's own setting may name a file that is missing, which git takes as fatal.
  const args = ['blame', '--incremental', '--no-textconv', '--no-ignore-revs-file', '-w', ...ranges, from, '--', path];
  const entries = (await runGit(repository, args, { signal })).matchAll(
    /^([0-9a-f]{40,64}) (\d+) (\d+) (\d+)\n(?:[^\n]*\n)*?filename (.+)$/gm,
  );
  return [...entries].flatMap(([, commit = '', then, first, count, name = '']) =>
    Array.from({ length: Number(count) }, (_, i) => ({
      line: Number(first) + i,
      commit,
      path: unquotePath(name),
      lineThen: Number(then) + i,
    })),
  );
}

/** The ids that a `git log` prints, as many as it finds before the signal. */
async function logUntil(repository: Repository, args: readonly string[], signal: AbortSignal): Promise<string[]> {
  const ids: string[] = [];
  const options = ['-s', '--no-notes', '--format=%H', ...SAFE_DIFF_ARGUMENTS];
  try {
    for await (const lines of splitStream(streamGit(repository, ['log', ...options, ...args], { signal }), '\n', 100))
      ids.push(...lines.filter((line) => /^[0-9a-f]{40,64}$/.test(line)));
  } catch (error) {
    if (!signal.aborted) throw error;
  }
  return ids;
}

/** The commits that `git log -L` gives for some lines, newest first. */
export function lineHistory(
  repository: Repository,
  path: string,
  lines: readonly number[],
  signal: AbortSignal,
): Promise<string[]> {
  return logUntil(repository, ['-M', ...fewRanges(lines).map((range) => `-L${range.join()}:${path}`), 'HEAD'], signal);
}

/** The commits up to one that changed how often a text occurs in some files, newest first. */
export function pickaxe(
  repository: Repository,
  { commit, text, limit }: { readonly commit: string; readonly text: string; readonly limit: number },
  pathspecs: readonly string[],
  signal: AbortSignal,
): Promise<string[]> {
  return logUntil(
    repository,
    ['--no-follow', '-M', `--max-count=${limit}`, `-S${text}`, commit, '--', ...pathspecs],
    signal,
  );
}

/** How many commits back code is looked for that a commit brings in again. */
const RECENT = 200;

/** The commit before the latest one, up to a given commit, that changed how often a text occurs. */
export async function lastRemoval(
  repository: Repository,
  commit: string,
  text: string,
  { pathspec, skip }: { readonly pathspec: string; readonly skip: readonly string[] },
  signal: AbortSignal,
): Promise<string | undefined> {
  const list = ['log', '--no-merges', `--max-count=${RECENT}`, '--format=/%H', '-z', '--name-only', '--no-renames'];
  const listed = await runGit(repository, [...list, '--no-notes', '--no-color', commit, '--'], { signal });
  // No path starts with a slash.
  const fields = listed.split(/\0\n?/).filter(Boolean);
  const { ids = [], paths = [] } = Object.groupBy(fields, (field) => (field.startsWith('/') ? 'ids' : 'paths'));
  const input = ids.map((id) => `${id.slice(1)}\n`).join('');
  const pathspecs = [pathspec, ...exclusions(skip)(paths)];
  const args = [
    'diff-tree',
    '--stdin',
    '-r',
    '-s',
    '--format=%P',
    ...SAFE_DIFF_ARGUMENTS,
    `-S${text}`,
    '--',
    ...pathspecs,
  ];
  return (await gitLines(repository, args, { input, signal }))[0];
}

/** The files of a commit that hold any of some texts, those with most such lines first. */
export async function filesHolding(
  repository: Repository,
  commit: string,
  texts: readonly string[],
  pathspecs: readonly string[],
  signal: AbortSignal,
): Promise<string[]> {
  const args = ['grep', '--no-textconv', '--no-color', '--no-recurse-submodules', '-IFcz', '-f', '-', commit];
  const output = await runGit(repository, [...args, '--', ...pathspecs], {
    input: texts.join('\n'),
    signal,
    allow: [1],
  });
  return [...output.matchAll(/[0-9a-f]+:([^\0]+)\0(\d+)\n/g)]
    .sort((a, b) => Number(b[2]) - Number(a[2]))
    .map(([, path = '']) => path);
}
