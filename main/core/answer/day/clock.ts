import type { Clock } from '../../../../shared/contract/day.ts';
import type { Core } from '../../base/core/core.ts';
import { memo } from '../../base/store/memo.ts';
import { everyOwnAddress } from '../../learn/questions/own.ts';
import { commitsBy, type AuthoredCommit } from '../../records/commits/read.ts';

const [MINUTE_MS, HOUR_MS, DAY_MS] = [60_000, 3_600_000, 86_400_000];
/** Habits change, so only so many commits count. */
const REMEMBERED = 400;
const LEAST = { commits: 30, days: 5 };
const WORKING_SHARE = 0.9;
const BREAK_MINUTES = { usual: 60, least: 30, most: 120 };
/** A weekend, even a long one, is a night. */
const WEEKS_MS = 10 * DAY_MS;
const USUAL_HOURS = Array.from({ length: 14 }, (_, i) => 8 + i);

export interface Day extends Clock {
  /** The user's latest commits, newest first, and those of them that were made without a break. */
  readonly commits: readonly AuthoredCommit[];
  readonly stretch: readonly AuthoredCommit[];
  /** It is one of their working hours, by this computer's clock. */
  readonly isWorkingHour: boolean;
}

/** A commit's date has the hour on its author's wall, so the hours hold wherever they travel. */
function workingHours(commits: readonly AuthoredCommit[]): number[] {
  const byHour = Map.groupBy(commits, ({ date }) => Number(date.slice(11, 13)));
  const counts = Array.from({ length: 24 }, (_, hour) => byHour.get(hour)?.length ?? 0);
  const smooth = counts.map((count, hour) => ({
    hour,
    count,
    weight: 2 * count + (counts.at(hour - 1) ?? 0) + (counts[(hour + 1) % 24] ?? 0),
  }));
  let covered = 0;
  return smooth
    .sort((a, b) => b.weight - a.weight)
    .filter(({ count }) => (covered += count) - count < WORKING_SHARE * commits.length)
    .map(({ hour }) => hour)
    .sort((a, b) => a - b);
}

/** Longer than three in four of their pauses within a day. */
function breakMinutes(commits: readonly AuthoredCommit[]): number {
  const pauses = commits
    .slice(1)
    .map(({ time }, i) => (commits[i]?.time ?? time) - time)
    .filter((pause) => pause > MINUTE_MS && pause < 6 * HOUR_MS)
    .sort((a, b) => a - b);
  const usual = (pauses[Math.floor(pauses.length * 0.75)] ?? 0) / MINUTE_MS || BREAK_MINUTES.usual;
  return Math.round(Math.min(Math.max(usual, BREAK_MINUTES.least), BREAK_MINUTES.most));
}

export const isAway = (now: number, last: number): boolean => now - last >= WEEKS_MS;

function gapOf(last: number, now: number, hours: readonly number[], pause: number): Clock['gap'] {
  if (now - last < pause * MINUTE_MS) return 'working';
  if (isAway(now, last)) return 'weeks';
  const passed = Array.from({ length: Math.min(Math.floor((now - last) / HOUR_MS), 24) }, (_, i) =>
    new Date(now - i * HOUR_MS).getHours(),
  );
  return passed.length >= 10 || passed.filter((hour) => !hours.includes(hour)).length >= 5 ? 'night' : 'break';
}

/** Where the user is in their day, from their own commits. */
export function readDay(core: Core): Day {
  const [now, { clock: enabled }] = [core.now(), core.config.read()];
  const addresses = enabled ? everyOwnAddress(core) : [];
  const commits = memo(core.store, `day ${Math.floor(now / MINUTE_MS)} ${addresses.join()}`, () =>
    addresses
      .flatMap((email) => commitsBy(core.store, email, now, REMEMBERED))
      .sort((a, b) => b.time - a.time)
      .slice(0, REMEMBERED),
  );
  const learned =
    commits.length >= LEAST.commits && new Set(commits.map(({ date }) => date.slice(0, 10))).size >= LEAST.days;
  const [hours, pause] = learned ? [workingHours(commits), breakMinutes(commits)] : [USUAL_HOURS, BREAK_MINUTES.usual];
  const broken = commits.findIndex(({ time }, i) => (commits[i - 1]?.time ?? time) - time >= pause * MINUTE_MS);
  return {
    ...{ enabled, learned, hours, breakMinutes: pause, commits },
    gap: commits[0] ? gapOf(commits[0].time, now, hours, pause) : null,
    stretch: broken < 0 ? commits : commits.slice(0, broken),
    isWorkingHour: hours.includes(new Date(now).getHours()),
  };
}

/** Nothing is held back on a guess, so the clock must have been learned. */
export const isInFlow = ({ learned, gap }: Day): boolean => learned && gap === 'working';

/** They are at work, or usually are at this hour and have not been away for long. */
export const isBusy = (day: Day): boolean => isInFlow(day) || (day.learned && day.isWorkingHour && day.gap === 'break');
