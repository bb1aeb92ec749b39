import { clip } from '../../../../shared/format.ts';
import type { CommitRecord } from '../../records/commits/commit.ts';

const DAY_MS = 86_400_000;
const WEEKDAYS = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];
const LARGE_DELETION = 200;

const REVERT = /^(?:revert(?:s|ed)?|roll(?:ed)? ?back|back(?:ed)? out|undo)\b(?:\([^)]*\))?:? *(.+)/i;
const SWITCH = /^(?:replac\w+ .+ (?:with|by) |(?:switch|migrat)\w* (?:.+ )?to |use .+ instead of )/i;
const RETREAT = /^(?:disabl\w+|skip|turn off|pin|downgrad\w+|work ?around|hack|hard-?code|temporarily)\b/i;
const REMOVAL = /^(?:remov|delet|drop)/i;
const TIDYING = /\b(?:unused|dead|old|obsolete|deprecated|typo|duplicate|redundant|stale|leftover|comments?)\b/i;

/** Words without a conventional commit's type. */
export function bareTitle(message: string): string {
  return (message.split('\n', 1)[0] ?? '').replace(/^(?!revert)\w+(?:\([^)]*\))?!?: +/i, '').trim();
}

/** What a commit did that calls for a reason, as the words after "You". Everyday work calls for none. */
export function puzzlingAct({ message, dependencies, files }: CommitRecord): string | undefined {
  const title = bareTitle(message);
  const quoted = (words: string): string => `"${clip(words.replace(/^"(.*)"$/, '$1').replace(/\.$/, ''), 90)}"`;
  const reverted = REVERT.exec(title)?.[1];
  if (reverted) return `reverted ${quoted(reverted)}`;
  const [added, removed] = ['added', 'removed'].map((change) => dependencies.filter((d) => d.change === change));
  const [to, from] = [added?.[0]?.name, removed?.[0]?.name];
  if (to && from && to !== from && added?.length === 1 && removed?.length === 1) return `replaced ${from} with ${to}`;
  if (TIDYING.test(title)) return undefined;
  const deleted = files.reduce((sum, file) => sum + (file.removed ?? 0) - (file.added ?? 0), 0);
  const removes = REMOVAL.test(title) && (from !== undefined || deleted >= LARGE_DELETION);
  return removes || SWITCH.test(title) || RETREAT.test(title) ? `committed ${quoted(title)}` : undefined;
}

/** "today", "on Tuesday" or "on 3 March", by the calendar of whoever wrote the date. */
export function spokenDay(date: string, now: number): string {
  const wall = Date.parse(`${date.slice(0, 19)}Z`);
  const offset = wall - Math.floor(Date.parse(date) / 1000) * 1000;
  const days = Math.floor((now + offset) / DAY_MS) - Math.floor(wall / DAY_MS);
  if (days <= 1) return days === 1 ? 'yesterday' : 'today';
  if (days < 7) return `on ${WEEKDAYS[new Date(wall).getUTCDay()]}`;
  return `on ${new Date(wall).toLocaleDateString('en-GB', { day: 'numeric', month: 'long', timeZone: 'UTC' })}`;
}
