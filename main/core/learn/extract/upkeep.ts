import type { CommitRecord } from '../../records/commits/commit.ts';
import { parseMessage } from '../../text/message.ts';

/** Tests, wording, text files, comments, tidying, the build and versions. */
const UPKEEP =
  /\b(?:tests?|typos?|spelling|readme|changelog|release notes|(?:java)?docs?|documentation|docstrings?|comments?|refactor\w*|clean(?:ed|ing)? ?ups?|unused|unnecessary|obsolete|format(?:ting)?|lint\w*|compil(?:e|ation) (?:errors?|problems?)|release|versions?|bump)\b/i;

/** Whether a commit is upkeep, whose reason goes without saying. It is still a plain `change`, since it states none. */
export function isUpkeep({ message, noise }: Pick<CommitRecord, 'message' | 'noise'>): boolean {
  return noise === undefined ? UPKEEP.test(parseMessage(message).title.text) : noise !== 'merge';
}
