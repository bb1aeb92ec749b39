import type { CommitRecord } from '../../records/commits/commit.ts';
import { fileRole, isCode } from '../../text/file-roles.ts';

/** Something that most commits do, with one that shows it. */
export interface Habit {
  readonly text: string;
  readonly example: CommitRecord;
}

/** Fewer commits show no habit. */
const SAMPLE = 20;
const CONVENTIONAL = /^(?:feat|fix|docs|chore|refactor|perf|test|ci|build)(?:\([^)]*\))?!?: /;
const SCOPED = /^[\w./,-]+: /;

const filesOf = ({ files }: CommitRecord, role: string): string[] =>
  files.map(({ path }) => path).filter((path) => fileRole(path) === role && /^[\p{L}\p{N}_.@/-]+$/u.test(path));

/** Each with what it says of its example. */
const HABITS: readonly (readonly [(commit: CommitRecord) => boolean, (example: CommitRecord) => string])[] = [
  [({ message }) => CONVENTIONAL.test(message), () => 'have a Conventional Commits title, `type(scope): what`'],
  [
    ({ message }) => SCOPED.test(message) && !CONVENTIONAL.test(message),
    () => 'have a title that starts with their area, `area: what`',
  ],
  [
    (commit) => filesOf(commit, 'test').length > 0,
    (example) => `change a test in the same commit, such as \`${filesOf(example, 'test')[0]}\``,
  ],
  [
    (commit) => filesOf(commit, 'changelog').length > 0,
    (example) => `add to the changelog in the same commit, such as \`${filesOf(example, 'changelog')[0]}\``,
  ],
];

/**
 * How code has been changed since the start of the year before the newest commit, which comes first. The example is
 * the earliest and no count is given, so that the words seldom change.
 */
export function habitsOf(commits: readonly CommitRecord[]): Habit[] {
  const since = String(parseInt(commits[0]?.date ?? '', 10) - 1);
  const recent = commits.filter(
    ({ date, noise, files }) => date >= since && !noise && files.some(({ path }) => isCode(path) && path.includes('/')),
  );
  return HABITS.flatMap(([holds, describe]) => {
    const showing = recent.filter(holds);
    const example = showing.at(-1);
    const share = showing.length / recent.length;
    if (!example || recent.length < SAMPLE || share < 0.35) return [];
    return [
      {
        text: `${share > 0.5 ? 'Most' : 'Many'} changes to code since ${recent.at(-1)?.date.slice(0, 4)} ${describe(example)}.`,
        example,
      },
    ];
  });
}
