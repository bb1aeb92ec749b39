import type { Dna } from '../../../../shared/contract/profile.ts';
import { TECHNOLOGIES } from '../../text/technologies.ts';
import { dayName, dayOf, MONTH_COUNT, monthOfDay } from './calendar.ts';
import type { Career } from './career.ts';
import { COMMIT_SHEET, MINUTE, PROJECT } from './commit-sheet.ts';
import { tagAt } from './sheet.ts';
import { bump, byCommits, sum, type Year } from './tally.ts';
import { technologyName } from './vocabulary.ts';

type Technology = Dna['technologies'][number];

interface Use {
  readonly first: number;
  readonly last: number;
  readonly months: Uint32Array;
  readonly projects: Uint8Array;
}

/** The use of each tag, by its word. The loop touches only flat arrays, which keeps it fast. */
function gatherUses({ cells, commits, words }: Career): (Use | undefined)[] {
  const size = words.length;
  const [first, last] = [new Int32Array(size).fill(2 ** 30), new Int32Array(size).fill(-1)];
  const [months, projects] = [new Uint32Array(size * MONTH_COUNT), new Uint8Array(size * size)];
  const note = (at: number): void => {
    const day = dayOf(cells[at + MINUTE] as number);
    const month = monthOfDay(day);
    for (let place = 0, tag; (tag = tagAt(COMMIT_SHEET, cells, at, place)); place++) {
      if (day < (first[tag] as number)) first[tag] = day;
      if (day > (last[tag] as number)) last[tag] = day;
      bump(months, tag * MONTH_COUNT + month);
      projects[tag * size + (cells[at + PROJECT] as number)] = 1;
    }
  };
  for (let i = 0; i < commits.length; i++) note(commits[i] as number);
  return words.map((_, tag) =>
    last[tag] === -1
      ? undefined
      : {
          first: first[tag] as number,
          last: last[tag] as number,
          months: months.subarray(tag * MONTH_COUNT, (tag + 1) * MONTH_COUNT),
          projects: projects.subarray(tag * size, (tag + 1) * size),
        },
  );
}

/** How long and how much it was used. It says nothing of skill. */
export function depthOf(commits: number, months: number): Technology['depth'] {
  if (commits >= 50 && months >= 12) return 'deep';
  return commits >= 10 && months >= 3 ? 'regular' : 'occasional';
}

/** Compares the last twelve months with the twelve before them. */
export function trendOf(recent: number, before: number, earlier: number): Technology['trend'] {
  if (recent === 0) return 'dormant';
  if (before + earlier === 0) return 'new';
  if (recent >= before * 1.5 && recent - before >= 3) return 'rising';
  return before >= recent * 1.5 && before - recent >= 3 ? 'falling' : 'steady';
}

/** `whole` is the same career from its very beginning: a technology is not new because a range hides its past. */
export function technologies(career: Career, whole: Career, years: readonly Year[], today: number): Technology[] {
  const end = monthOfDay(Math.min(today, career.days.last)) + 1;
  const uses = gatherUses(career);
  const pasts = whole === career ? uses : gatherUses(whole);
  return uses
    .flatMap((use, word) => {
      if (!use) return [];
      const tag = career.words[word] as string;
      const active = use.months.subarray(monthOfDay(use.first), monthOfDay(use.last) + 1).filter(Boolean);
      const past = (from: number, to: number): number =>
        sum((pasts[word] ?? use).months.subarray(Math.max(from, 0), Math.max(to, 0)));
      const commits = sum(active);
      return {
        tag,
        name: technologyName(tag),
        group: TECHNOLOGIES.get(tag)?.group ?? 'tool',
        commits,
        projects: sum(use.projects),
        months: active.length,
        firstUsed: dayName(use.first),
        lastUsed: dayName(use.last),
        depth: depthOf(commits, active.length),
        trend: trendOf(past(end - 12, end + 1), past(end - 24, end - 12), past(0, end - 24)),
        byYear: years.map(({ year }) => ({
          year,
          commits: sum(use.months.subarray((year - 1970) * 12, (year - 1969) * 12)),
        })),
        behind: { ...career.range, technology: tag },
      };
    })
    .sort(byCommits);
}
