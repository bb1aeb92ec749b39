import type { Stats } from '../../../../shared/contract/profile.ts';
import { day, plural } from '../../../../shared/format.ts';
import { TECHNOLOGIES } from '../../text/technologies.ts';
import { dayOf, monthOfDay, yearOfMonth } from './calendar.ts';
import type { Career } from './career.ts';
import { COMMIT_SHEET, EFFORT, MINUTE, PROJECT, TIME, TRAIT_BITS } from './commit-sheet.ts';
import { commitAt, newestFirst, presentCommit, projectAt } from './commits.ts';
import { readForFigures } from './reading.ts';
import { tagAt } from './sheet.ts';
import type { ActiveDays, Year } from './tally.ts';
import { signsOfEffort, traitBit } from './traits.ts';

const ROUND_NUMBERS = [100, 500, 1000, 2500, 5000, 10_000, 25_000, 50_000, 100_000];
/** A language or a project with fewer commits than this was a visit, not a milestone. */
const SETTLED = 10;
const MOST_FIRSTS = 20;
const HARDEST = 8;

/** The earliest commit of each project and tag, by its word. */
function firsts({ cells, commits, words }: Career): Int32Array {
  const earliest = new Int32Array(words.length).fill(-1);
  const times = new Float64Array(words.length).fill(Infinity);
  for (let i = 0; i < commits.length; i++) {
    const at = commits[i] as number;
    const time = cells[at + TIME] as number;
    for (let place = 0, word = cells[at + PROJECT] as number; word; word = tagAt(COMMIT_SHEET, cells, at, place++)) {
      if (time > (times[word] as number)) continue;
      times[word] = time;
      earliest[word] = at;
    }
  }
  return earliest;
}

/** The Nth commit, from 1. The counts of years and days lead to its day, and only that is sorted. */
function nth(career: Career, years: readonly Year[], days: ActiveDays, n: number): number | undefined {
  let rest = n;
  const [found] = days.find(([, commits]) => (rest -= commits) <= 0) ?? [];
  if (found === undefined) return undefined;
  const { commits } = years.find(({ year }) => year === yearOfMonth(monthOfDay(found))) as Year;
  const ofDay = commits.filter((at) => dayOf(career.cells[at + MINUTE] as number) === found);
  return newestFirst(career, ofDay)[-rest];
}

/** `counts` has the commits of each word. With a range, "first" is the first within it, and the titles say so. */
export function milestones(
  career: Career,
  years: readonly Year[],
  days: ActiveDays,
  counts: Uint32Array,
): Stats['milestones'] {
  const earliest = firsts(career);
  const within = career.range.from ? ' of the period' : '';
  const start = nth(career, years, days, 1);
  const beginnings = career.words.flatMap((word, no) => {
    const [project, technology] = [career.projects.get(no), TECHNOLOGIES.get(word)];
    const name = technology?.group === 'language' ? `in ${technology.label}` : project && `to ${project.name}`;
    const [at, commits] = [earliest[no] as number, counts[no] as number];
    return name && commits >= SETTLED && at !== start ? { at, commits, title: `First commit${within} ${name}` } : [];
  });
  const reached = [
    { at: start, title: `First commit${within}` },
    ...ROUND_NUMBERS.map((n) => ({
      at: nth(career, years, days, n),
      title: `${plural(n, 'commit')}${career.range.from ? ' in the period' : ''}`,
    })),
    ...beginnings.sort((a, b) => b.commits - a.commits || (a.title < b.title ? -1 : 1)).slice(0, MOST_FIRSTS),
  ];
  return reached
    .flatMap(({ at, title }) => (at === undefined ? [] : { title, at, commit: commitAt(career, at) }))
    .sort((a, b) => Date.parse(a.commit.date) - Date.parse(b.commit.date))
    .map(({ title, at, commit }) => ({
      day: day(commit.date),
      title,
      project: projectAt(career, at).name,
      behind: { ...career.range, commit: commit.id },
    }));
}

export function hardestFixes(career: Career): Stats['hardestFixes'] {
  const { cells, commits, range } = career;
  const harder = (a: number, b: number): number =>
    (cells[b + EFFORT] as number) - (cells[a + EFFORT] as number) ||
    (cells[b + TIME] as number) - (cells[a + TIME] as number);
  const top: number[] = [];
  for (let i = 0; i < commits.length; i++) {
    const at = commits[i] as number;
    if (!cells[at + EFFORT] || (top.length === HARDEST && harder(at, top[HARDEST - 1] as number) >= 0)) continue;
    top[Math.min(top.length, HARDEST - 1)] = at;
    top.sort(harder);
  }
  return top.map((at) => {
    const commit = presentCommit(career, at);
    const weighed = ((cells[at + TRAIT_BITS] as number) & traitBit('alternative')) !== 0;
    const signs = signsOfEffort(readForFigures(commitAt(career, at)), weighed).map(({ sign }) => sign);
    return { commit, signs, behind: { ...range, commit: commit.id } };
  });
}
