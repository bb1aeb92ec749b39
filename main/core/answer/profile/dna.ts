import type { Dna } from '../../../../shared/contract/profile.ts';
import { today } from './calendar.ts';
import { sinceTheStart, type Career } from './career.ts';
import { CATEGORY_BITS, PATTERN_BITS, PROJECT, TRAIT_BITS } from './commit-sheet.ts';
import { narrative, type Period } from './narrative.ts';
import { PATTERNS } from './patterns.ts';
import { rhythm } from './rhythm.ts';
import {
  addUp,
  bump,
  byCommits,
  countBits,
  countDays,
  countHours,
  countWords,
  overview,
  splitByYear,
  sum,
  type Year,
} from './tally.ts';
import { technologies } from './technologies.ts';
import { MEASURES, RELIABLE_SAMPLE, traitBit, TRAITS } from './traits.ts';

/** Within a single project, a pattern needs this many commits. */
const RECURS = 3;

function measureYear(career: Career, { year, commits }: Year): Period {
  // Few combinations of traits exist, so they are counted once and each measure adds up its own.
  const combinations = new Uint32Array(1 << TRAITS.length);
  for (let i = 0; i < commits.length; i++)
    bump(combinations, career.cells[(commits[i] as number) + TRAIT_BITS] as number);
  const having = (mask: number): number => {
    let total = 0;
    for (let bits = mask; bits < combinations.length; bits = (bits + 1) | mask) total += combinations[bits] as number;
    return total;
  };
  return {
    first: year,
    last: year,
    commits: commits.length,
    words: countWords(career, commits),
    categories: countBits(career, commits, CATEGORY_BITS),
    hours: countHours(career, commits),
    counts: Uint32Array.from(MEASURES, ({ trait, sample }) => having(traitBit(trait) | traitBit(sample))),
    samples: Uint32Array.from(MEASURES, ({ sample }) => having(traitBit(sample))),
  };
}

function style({ range }: Career, years: readonly Period[]): Dna['style'] {
  return MEASURES.map(({ trait, sample: within, name, of }, place) => {
    const byYear = years.map(({ first, counts, samples }) => ({
      year: first,
      count: counts[place] as number,
      sample: samples[place] as number,
    }));
    const [count, sample] = [sum(byYear.map((year) => year.count)), sum(byYear.map((year) => year.sample))];
    return {
      id: trait,
      name,
      of,
      count,
      sample,
      rate: sample > 0 ? count / sample : null,
      reliable: sample >= RELIABLE_SAMPLE,
      byYear,
      behind: { ...range, traits: [within, trait] },
      sampleBehind: { ...range, traits: [within] },
    };
  });
}

function patterns(career: Career, projectCount: number): Dna['patterns'] {
  const { cells, commits, projects, range } = career;
  const counts = countBits(career, commits, PATTERN_BITS);
  const seen = new Int32Array(career.words.length);
  for (let i = 0; i < commits.length; i++) {
    const at = commits[i] as number;
    const project = cells[at + PROJECT] as number;
    seen[project] = (seen[project] as number) | (cells[at + PATTERN_BITS] as number);
  }
  return PATTERNS.map(({ id, name }, bit) => ({
    id,
    name,
    commits: counts[bit] as number,
    projects: [...projects]
      .flatMap(([word, project]) => (((seen[word] as number) >>> bit) & 1 ? project.name : []))
      .sort(),
    behind: { ...range, pattern: id },
  }))
    .filter((pattern) => (projectCount > 1 ? pattern.projects.length > 1 : pattern.commits >= RECURS))
    .sort((a, b) => b.projects.length - a.projects.length || byCommits(a, b));
}

export function developerDna(career: Career, now: number): Dna {
  const years = splitByYear(career);
  const periods = years.map((year) => measureYear(career, year));
  const head = overview(career, countDays(career).length);
  const hours = periods.map((period) => period.hours);
  return {
    ...head,
    narrative: narrative(career, periods),
    technologies: technologies(career, sinceTheStart(career), years, today(now)),
    patterns: patterns(career, head.projects),
    style: style(career, periods),
    rhythm: rhythm(addUp(hours, 7 * 24)),
  };
}
