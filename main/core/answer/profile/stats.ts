import type { Selection, Stats } from '../../../../shared/contract/profile.ts';
import { TECHNOLOGIES } from '../../text/technologies.ts';
import { dayName, monthOfDay, today, yearOfMonth } from './calendar.ts';
import type { Career } from './career.ts';
import { CATEGORIES } from './categories.ts';
import { ADDED, CATEGORY_BITS, REMOVED } from './commit-sheet.ts';
import { hardestFixes, milestones } from './milestones.ts';
import {
  addUp,
  byCommits,
  countBits,
  countDays,
  countWords,
  overview,
  splitByYear,
  yearsBehind,
  type ActiveDays,
} from './tally.ts';

function daysBehind({ range }: Career, first: number, last = first): Selection {
  return { ...range, from: dayName(first), to: dayName(last) };
}

function streaks(career: Career, days: ActiveDays, now: number): Pick<Stats, 'longestStreak' | 'currentStreak'> {
  const runs: { first: number; last: number }[] = [];
  for (const [day] of days) {
    const run = runs.at(-1);
    if (run?.last === day - 1) run.last = day;
    else runs.push({ first: day, last: day });
  }
  const present = (run: (typeof runs)[number] | undefined): Stats['longestStreak'] =>
    run
      ? {
          days: run.last - run.first + 1,
          from: dayName(run.first),
          to: dayName(run.last),
          behind: daysBehind(career, run.first, run.last),
        }
      : null;
  const [longest] = runs.toSorted((a, b) => b.last - b.first - (a.last - a.first));
  // A streak is alive until a whole day has passed without a commit. The author's clock may be a day ahead of ours.
  const current = runs.findLast(({ first, last }) => last >= today(now) - 1 && first <= today(now) + 1);
  return { longestStreak: present(longest), currentStreak: present(current) };
}

function languages({ words }: Career, counts: Uint32Array, behind: Selection): Stats['languages'] {
  return words
    .flatMap((tag, word) => {
      const [technology, commits] = [TECHNOLOGIES.get(tag), counts[word] as number];
      if (technology?.group !== 'language' || commits === 0) return [];
      return { tag, name: technology.label, commits, behind: { ...behind, technology: tag } };
    })
    .sort(byCommits);
}

function lines({ cells, commits }: Career, field: number): number {
  let total = 0;
  for (let i = 0; i < commits.length; i++) total += cells[(commits[i] as number) + field] as number;
  return total;
}

export function careerStats(career: Career, now: number): Stats {
  const { range } = career;
  const days = countDays(career);
  const daysByYear = Map.groupBy(days, ([day]) => yearOfMonth(monthOfDay(day)));
  const years = splitByYear(career).map((year) => ({ ...year, counts: countWords(career, year.commits) }));
  const counts = addUp(
    years.map((year) => year.counts),
    career.words.length,
  );
  const kinds = countBits(career, career.commits, CATEGORY_BITS);
  const busiest = days.reduce<ActiveDays[number] | undefined>((a, b) => (a && a[1] >= b[1] ? a : b), undefined);
  const namesakes = Map.groupBy(career.projects.values(), ({ name }) => name.toLowerCase());
  return {
    ...overview(career, days.length),
    added: lines(career, ADDED),
    removed: lines(career, REMOVED),
    categories: CATEGORIES.map(({ holds, ...category }, bit) => ({
      ...category,
      count: kinds[bit] as number,
      behind: { ...range, category: category.id },
    }))
      .filter(({ count }) => count > 0)
      .sort((a, b) => b.count - a.count),
    ...streaks(career, days, now),
    busiestDay: busiest
      ? { day: dayName(busiest[0]), commits: busiest[1], behind: daysBehind(career, busiest[0]) }
      : null,
    milestones: milestones(career, years, days, counts),
    years: years.map(({ year, commits, counts: own }) => {
      const active = daysByYear.get(year) ?? [];
      const behind = yearsBehind(career, year);
      return {
        year,
        commits: commits.length,
        activeDays: active.length,
        days: Object.fromEntries(active.map(([day, count]) => [dayName(day), count])),
        languages: languages(career, own, behind),
        behind,
      };
    }),
    languages: languages(career, counts, range),
    byProject: [...career.projects]
      .map(([word, { id, name }]) => ({
        name,
        commits: counts[word] as number,
        behind: { ...range, project: namesakes.get(name.toLowerCase())?.length === 1 ? name : id },
      }))
      .filter(({ commits }) => commits > 0)
      .sort(byCommits),
    hardestFixes: hardestFixes(career),
  };
}
