import type { Range } from '../../../../shared/contract/profile.ts';
import { ContinuumError } from '../../../../shared/errors.ts';
import { parseSince } from '../../text/since.ts';

// Minutes, days and months here count from 1970 on the author's own wall clock, so no time zone is ever applied.
export const DAY_MINUTES = 1440;
const DAY_MS = 86_400_000;
const LAST_SECOND = 0xffffffff;

export function toSeconds(time: number): number {
  return Math.min(Math.max(Math.floor(time / 1000) || 0, 0), LAST_SECOND);
}

/** The minute that the clock showed where a date was written. */
export function wallMinute(date: string): number {
  const wall = Date.parse(date.length >= 16 ? `${date.slice(0, 16).replace(' ', 'T')}Z` : date);
  return Math.floor(toSeconds(wall) / 60);
}

export function today(now: number): number {
  return Math.floor((now - new Date(now).getTimezoneOffset() * 60_000) / DAY_MS);
}

export const dayOf = (minute: number): number => (minute / DAY_MINUTES) | 0;
export const hourOf = (minute: number): number => ((minute % DAY_MINUTES) / 60) | 0;
/** 0 is Monday. */
export const weekdayOf = (minute: number): number => (dayOf(minute) + 3) % 7;
export const yearOfMonth = (month: number): number => 1970 + Math.floor(month / 12);
export const monthName = (month: number): string =>
  `${yearOfMonth(month)}-${String((month % 12) + 1).padStart(2, '0')}`;

const LAST_DAY = dayOf(LAST_SECOND / 60);
const months = new Uint16Array(LAST_DAY + 1);
const monthStarts: number[] = [];
for (let month = 0, day = 0; day <= LAST_DAY; month++) {
  const next = Date.UTC(1970, month + 1) / DAY_MS;
  months.fill(month, day, next);
  monthStarts.push(day);
  day = next;
}

export const monthOfDay = (day: number): number => months[Math.min(Math.max(day, 0), LAST_DAY)] as number;
export const MONTH_COUNT = monthOfDay(LAST_DAY) + 1;

export function dayName(day: number): string {
  const month = monthOfDay(day);
  return `${monthName(month)}-${String(day - (monthStarts[month] as number) + 1).padStart(2, '0')}`;
}

/** The first and the last day of a year, a month or a day; or the day that an age reaches back to. */
function daysOf(text: string, now: number): [number, number] {
  const [, year, month, day] = /^(\d{4})(?:-(\d\d))?(?:-(\d\d))?(?:T.+)?$/.exec(text) ?? [];
  if (!year) {
    const then = today(parseSince(text, now));
    return [then, then];
  }
  const [y, m, d] = [Number(year), Number(month ?? 1) - 1, Number(day ?? 1)];
  const first = Date.UTC(y, m, d) / DAY_MS;
  if (!new Date(first * DAY_MS).toISOString().startsWith(text.slice(0, 10))) {
    throw new ContinuumError('invalid-input', `"${text}" is not a date.`, 'Write it as 2026, 2026-03 or 2026-03-04.');
  }
  return [first, day ? first : Date.UTC(y, month ? m + 1 : 12) / DAY_MS - 1];
}

export interface Days {
  readonly first: number;
  readonly last: number;
}

export function parseRange({ from, to }: Range, now: number): Days {
  const [first, last] = [from ? daysOf(from, now)[0] : 0, to ? daysOf(to, now)[1] : LAST_DAY];
  if (from && to && first > last) {
    throw new ContinuumError('invalid-input', `The range ends (${to}) before it begins (${from}).`, 'Swap the two.');
  }
  return { first, last };
}
