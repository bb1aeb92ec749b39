import type { Repository } from './repository.ts';
import { gitLines, runGit, SAFE_DIFF_ARGUMENTS } from './run.ts';

/** First and last line, from 1. */
export type Range = readonly [number, number];

export interface BlamedLine {
  readonly line: number;
  readonly commit: string;
  /** The file's name in that commit. */
  readonly path: string;
}

/** A file as HEAD has it, or undefined. The work tree is never given to git, which would run its clean filters. */
export async function readCommitted(repository: Repository, path: string): Promise<string | undefined> {
  const [type] = await gitLines(repository, ['cat-file', '--batch-check=%(objecttype)'], { input: `HEAD:${path}\n` });
  return type === 'blob' ? runGit(repository, ['cat-file', 'blob', `HEAD:${path}`]) : undefined;
}

/** Who wrote each line, past renames, moves, changes of white space and the ignored commits. */
export async function blame(
  repository: Repository,
  path: string,
  range: Range,
  ignored: readonly string[],
): Promise<BlamedLine[]> {
  // The repository's own setting may name a file that is missing, which git takes as fatal.
  const skipping = ['--no-ignore-revs-file', ...ignored.map((id) => `--ignore-rev=${id}`)];
  const args = [
    'blame',
    '--incremental',
    '--no-textconv',
    '-w',
    '-M',
    '-C',
    ...skipping,
    `-L${range.join()}`,
    'HEAD',
    '--',
    path,
  ];
  const entries = (await runGit(repository, args)).matchAll(
    /^([0-9a-f]{40,64}) \d+ (\d+) (\d+)\n(?:.*\n)*?filename (.+)$/gm,
  );
  return [...entries].flatMap(([, commit = '', first, count, name = '']) =>
    Array.from({ length: Number(count) }, (_, i) => ({ line: Number(first) + i, commit, path: name })),
  );
}

/** The commits that changed some lines, newest first, through renames. */
export async function lineHistory(
  repository: Repository,
  path: string,
  range: Range,
  limit: number,
): Promise<string[]> {
  const args = [
    'log',
    '-s',
    '-M',
    '--no-notes',
    '--format=%H',
    `--max-count=${limit}`,
    ...SAFE_DIFF_ARGUMENTS,
    `-L${range.join()}:${path}`,
    'HEAD',
  ];
  return (await gitLines(repository, args)).filter((line) => /^[0-9a-f]{40,64}$/.test(line));
}
