import type { Selection, Stats } from '../../../../shared/contract/profile.ts';
import { dayName, dayOf, hourOf, monthOfDay, weekdayOf, yearOfMonth } from './calendar.ts';
import type { Career } from './career.ts';
import { COMMIT_SHEET, MINUTE, PROJECT, TIME } from './commit-sheet.ts';
import { commitAt } from './commits.ts';
import { tagAt } from './sheet.ts';

/** The commits of one calendar year. */
export interface Year {
  readonly year: number;
  readonly commits: Uint32Array;
}

export function splitByYear({ cells, commits, careerYears }: Career): Year[] {
  const places = new Uint8Array(commits.length);
  const counts = new Uint32Array((careerYears.at(-1) ?? 1970) - 1969);
  for (let i = 0; i < commits.length; i++) {
    bump(counts, (places[i] = (monthOfDay(dayOf(cells[(commits[i] as number) + MINUTE] as number)) / 12) | 0));
  }
  const years = Array.from(counts, (count) => new Uint32Array(count));
  counts.fill(0);
  for (let i = 0; i < commits.length; i++) {
    const place = places[i] as number;
    (years[place] as Uint32Array)[bump(counts, place) - 1] = commits[i] as number;
  }
  return years.flatMap((own, place) => (own.length > 0 ? { year: yearOfMonth(place * 12), commits: own } : []));
}

/** Adds one, and returns the new count. */
export function bump(counts: Uint32Array, place: number): number {
  return (counts[place] = (counts[place] as number) + 1);
}

/** For each bit of a field, how many commits have it. */
export function countBits({ cells }: Career, commits: Uint32Array, field: number): Uint32Array {
  const counts = new Uint32Array(32);
  for (let i = 0; i < commits.length; i++) {
    let bits = (cells[(commits[i] as number) + field] as number) | 0;
    for (; bits !== 0; bits &= bits - 1) bump(counts, 31 - Math.clz32(bits & -bits));
  }
  return counts;
}

/** Commits by the word of each tag and of each project. */
export function countWords({ cells, words }: Career, commits: Uint32Array): Uint32Array {
  const counts = new Uint32Array(words.length);
  for (let i = 0; i < commits.length; i++) {
    const at = commits[i] as number;
    bump(counts, cells[at + PROJECT] as number);
    for (let place = 0, tag; (tag = tagAt(COMMIT_SHEET, cells, at, place)); place++) bump(counts, tag);
  }
  return counts;
}

/** Commits by weekday and hour, at `weekday * 24 + hour`. */
export function countHours({ cells }: Career, commits: Uint32Array): Uint32Array {
  const counts = new Uint32Array(7 * 24);
  for (let i = 0; i < commits.length; i++) {
    const minute = cells[(commits[i] as number) + MINUTE] as number;
    bump(counts, weekdayOf(minute) * 24 + hourOf(minute));
  }
  return counts;
}

/** The active days in order, each with its number of commits. */
export type ActiveDays = readonly (readonly [day: number, commits: number])[];

export function countDays({ cells, commits, careerYears }: Career): ActiveDays {
  const counts = new Uint32Array(((careerYears.at(-1) ?? 1970) - 1969) * 366);
  for (let i = 0; i < commits.length; i++) bump(counts, dayOf(cells[(commits[i] as number) + MINUTE] as number));
  const days: [number, number][] = [];
  for (let day = 0; day < counts.length; day++) if (counts[day]) days.push([day, counts[day] as number]);
  return days;
}

export function sum(counts: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < counts.length; i++) total += counts[i] as number;
  return total;
}

export function addUp(all: readonly Uint32Array[], length: number): Uint32Array {
  const total = new Uint32Array(length);
  for (const counts of all) counts.forEach((count, place) => (total[place] = (total[place] as number) + count));
  return total;
}

/** The largest first. Equal ones go by name, so that every computer gives the same order. */
export function byCommits(a: { commits: number; name: string }, b: { commits: number; name: string }): number {
  return b.commits - a.commits || (a.name < b.name ? -1 : 1);
}

/** The selection of some whole years, cut to the range in force. */
export function yearsBehind({ range, days }: Career, first: number, last = first): Selection {
  const inside = (day: number, year: number): boolean => day > 0 && yearOfMonth(monthOfDay(day)) === year;
  return {
    ...range,
    from: inside(days.first, first) ? dayName(days.first) : String(first),
    to: inside(days.last, last) ? dayName(days.last) : String(last),
  };
}

type Overview = Pick<
  Stats,
  | 'state'
  | 'identities'
  | 'commits'
  | 'projects'
  | 'activeDays'
  | 'firstCommit'
  | 'lastCommit'
  | 'careerYears'
  | 'behind'
>;

/** What `dna` and `stats` both begin with. */
export function overview(career: Career, activeDays: number): Overview {
  const { cells, commits, state, identities, careerYears, range } = career;
  const seen = new Uint32Array(career.words.length);
  let [first, last] = [commits[0] ?? 0, commits[0] ?? 0];
  for (let i = 0; i < commits.length; i++) {
    const at = commits[i] as number;
    seen[cells[at + PROJECT] as number] = 1;
    if ((cells[at + TIME] as number) < (cells[first + TIME] as number)) first = at;
    if ((cells[at + TIME] as number) > (cells[last + TIME] as number)) last = at;
  }
  const dateAt = (at: number): string | null => (commits.length > 0 ? commitAt(career, at).date : null);
  return {
    state,
    identities,
    commits: commits.length,
    projects: sum(seen),
    activeDays,
    firstCommit: dateAt(first),
    lastCommit: dateAt(last),
    careerYears,
    behind: range,
  };
}
