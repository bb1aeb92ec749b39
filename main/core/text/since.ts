import { ContinuumError } from '../../../shared/errors.ts';

const DAYS: Readonly<Record<string, number>> = { h: 1 / 24, d: 1, w: 7, m: 30.44, y: 365.25 };

/** A date (2026, 2026-03, 2026-03-04, or with a time) or an age (12h, 30d, 6w, 3m, 1y), in milliseconds. */
export function parseSince(text: string, now: number): number {
  const [, count, unit = ''] = /^(\d+) ?(h|d|w|m|y)(?:(?:our|ay|eek|onth|ear)s?)?(?: ago)?$/i.exec(text) ?? [];
  if (count) return now - Number(count) * (DAYS[unit.toLowerCase()] ?? 0) * 86_400_000;
  const time = /^\d{4}(-\d\d){0,2}([T ].+)?$/.test(text) ? Date.parse(text) : NaN;
  if (!Number.isNaN(time)) return time;
  throw new ContinuumError(
    'invalid-input',
    `"${text}" is not a date.`,
    'Write it as 2026-03-04, or as an age such as 30d.',
  );
}
