import type { Dna } from '../../../../shared/contract/profile.ts';
import { sum } from './tally.ts';

const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];
/** Six hours each, from midnight. */
const PARTS = ['at night', 'in the morning', 'in the afternoon', 'in the evening'];

export function percent(count: number, total: number): string {
  const share = (count / total) * 100;
  return `${share > 0 && share < 1 ? share.toFixed(1) : Math.round(share)}%`;
}

const peak = (counts: readonly number[]): number => counts.indexOf(Math.max(...counts));
const gridOf = (counts: Uint32Array): number[][] =>
  WEEKDAYS.map((_, day) => [...counts.subarray(day * 24, day * 24 + 24)]);
const hoursOf = (grid: readonly number[][]): number[] =>
  Array.from({ length: 24 }, (_, hour) => sum(grid.map((day) => day[hour] as number)));

/** The quarter of the day with the most commits. */
export function busiestPart(counts: Uint32Array): { part: string; commits: number } {
  const hours = hoursOf(gridOf(counts));
  const parts = PARTS.map((_, place) => sum(hours.slice(place * 6, place * 6 + 6)));
  return { part: PARTS[peak(parts)] as string, commits: Math.max(...parts) };
}

/** From commits by weekday and hour. */
export function rhythm(counts: Uint32Array): Dna['rhythm'] {
  const grid = gridOf(counts);
  const [hours, weekdays, total] = [hoursOf(grid), grid.map(sum), sum(counts)];
  const { part, commits } = busiestPart(counts);
  const summary =
    `You commit most ${part} (${percent(commits, total)}). ` +
    `The busiest hour starts at ${String(peak(hours)).padStart(2, '0')}:00, and the busiest day is ${WEEKDAYS[peak(weekdays)]}. ` +
    `Weekends hold ${percent(sum(weekdays.slice(5)), total)}.`;
  return { hours, weekdays, grid, summary: total > 0 ? summary : '' };
}
