import { clip } from '../../../../shared/format.ts';
import type { CommitRecord } from '../../records/commits/commit.ts';
import { intentOfTitle } from '../../text/intent.ts';
import { titleOf } from '../../text/message.ts';
import { parseTitle, revertedIn } from '../../text/title.ts';

const DAY_MS = 86_400_000;
const WEEKDAYS = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];
const LARGE_DELETION = 200;
const RETREAT = /^(?:disabl\w+|skip|turn off|pin|downgrad\w+|work ?around|hack|hard-?code|temporarily)\b/i;

/** What a commit did that calls for a reason, as the words after "You". Everyday work calls for none. */
export function puzzlingAct({ message, dependencies, files }: CommitRecord): string | undefined {
  const title = parseTitle(titleOf(message)).words;
  const quoted = (words: string): string => `"${clip(words.replace(/^"(.*)"$/, '$1').replace(/\.$/, ''), 90)}"`;
  const reverted = revertedIn(titleOf(message));
  if (reverted) return `reverted ${quoted(reverted)}`;
  const [added, removed] = ['added', 'removed'].map((change) => dependencies.filter((d) => d.change === change));
  const [to, from] = [added?.[0]?.name, removed?.[0]?.name];
  if (to && from && to !== from && added?.length === 1 && removed?.length === 1) return `replaced ${from} with ${to}`;
  const intent = intentOfTitle(title);
  const verb = intent?.hint ? undefined : intent?.verb;
  const deleted = files.reduce((sum, file) => sum + (file.removed ?? 0) - (file.added ?? 0), 0);
  const removes = verb === 'remove' && (from !== undefined || deleted >= LARGE_DELETION);
  return removes || verb === 'replace' || RETREAT.test(title) ? `committed ${quoted(title)}` : undefined;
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
