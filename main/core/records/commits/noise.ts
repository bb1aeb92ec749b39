import { isBot } from '../../text/bots.ts';
import { mendsSpelling, namesUpkeep, routineOf } from '../../text/chores.ts';
import { fileRole, isSource } from '../../text/file-roles.ts';
import { MERGE_SUBJECT, titleOf } from '../../text/message.ts';
import { parseTitle } from '../../text/title.ts';
import type { CommitRecord } from './commit.ts';

const BOT_BRANCH = /^Merge pull request \S+ from \S*(?:dependabot|renovate|pre-commit-ci|pyup)/;

type Judged = Pick<CommitRecord, 'author' | 'email' | 'message' | 'parents' | 'files' | 'dependencies'>;

/** It says that it upgrades, and no source file changed. "Upgrade TLS to 1.3" in the code is real work. */
function onlyUpgrades({ files, dependencies }: Judged, words: string): boolean {
  const says =
    /^(?:bump|upgrad|updat)\w* /i.test(words) &&
    /^bump|\d\.\d|\b(?:deps?|dependenc|requirements|lock|version)/i.test(words);
  return says && !files.some(({ path }) => isSource(path)) && dependencies.every(({ change }) => change !== 'removed');
}

/** Why a commit is not worth a place in a context. One that explains itself is kept, unless a bot wrote it. */
export function noiseOf(commit: Judged, title: string, explained: boolean): CommitRecord['noise'] {
  if (isBot(commit.author, commit.email) || BOT_BRANCH.test(commit.message)) return 'bot';
  if (MERGE_SUBJECT.test(title) && commit.parents.length > 1) return 'merge';
  const { type, words } = parseTitle(title);
  const routine = routineOf(title);
  if (routine === 'formatting' || (type === 'style' && !explained)) return 'formatting';
  if (mendsSpelling(words) && commit.files.every(({ path }) => fileRole(path) !== 'code')) return 'trivial';
  if (explained) return undefined;
  return routine ?? (onlyUpgrades(commit, words) ? 'release' : undefined);
}

/** Whether a commit is upkeep, whose reason goes without saying. It is still a plain `change`, since it states none. */
export function isUpkeep({ message, noise }: Pick<CommitRecord, 'message' | 'noise'>): boolean {
  if (noise) return noise !== 'merge';
  const title = titleOf(message);
  return namesUpkeep(title) || /\b(?:refactor|clean|unused|unnecessary|obsolete)/i.test(title);
}
