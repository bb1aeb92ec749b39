import type { Dna } from '../../../../shared/contract/profile.ts';
import { lacks } from '../../records/projects/survey.ts';
import { TECHNOLOGIES } from '../../text/technologies.ts';
import type { Career } from './career.ts';
import { CATEGORIES } from './categories.ts';
import { busiestPart, percent } from './rhythm.ts';
import { addUp, byCommits, yearsBehind } from './tally.ts';
import { MEASURES, RELIABLE_SAMPLE } from './traits.ts';

/** The counts of one year, or of several in a row. */
export interface Period {
  readonly first: number;
  readonly last: number;
  readonly commits: number;
  readonly words: Uint32Array;
  readonly categories: Uint32Array;
  readonly hours: Uint32Array;
  /** For each measure of style: the commits that have the trait, and those of its sample. */
  readonly counts: Uint32Array;
  readonly samples: Uint32Array;
}

const MOST_PERIODS = 4;
/** A rate must move by this much before the narrative calls it a change. */
const NOTABLE = 0.1;
const TAKEN_UP = 5;

function joinPeriods(a: Period, b: Period): Period {
  const both = (field: 'words' | 'categories' | 'hours' | 'counts' | 'samples'): Uint32Array =>
    addUp([a[field], b[field]], a[field].length);
  return {
    first: a.first,
    last: b.last,
    commits: a.commits + b.commits,
    words: both('words'),
    categories: both('categories'),
    hours: both('hours'),
    counts: both('counts'),
    samples: both('samples'),
  };
}

/** How unlike two periods are in projects and technologies. Small ones weigh little, so they are joined first. */
function contrast(a: Period, b: Period): number {
  const gap = a.words.reduce(
    (total, n, word) => total + Math.abs(n / a.commits - (b.words[word] as number) / b.commits),
    0,
  );
  return (gap + 0.1) * Math.sqrt((a.commits * b.commits) / (a.commits + b.commits));
}

function toEras(years: readonly Period[]): Period[] {
  const eras = [...years];
  while (eras.length > MOST_PERIODS) {
    const gaps = eras.slice(1).map((era, place) => contrast(eras[place] as Period, era));
    const place = gaps.indexOf(Math.min(...gaps));
    eras.splice(place, 2, joinPeriods(eras[place] as Period, eras[place + 1] as Period));
  }
  return eras;
}

function listed(names: readonly string[]): string {
  return names.length > 1 ? `${names.slice(0, -1).join(', ')} and ${names.at(-1)}` : names.join('');
}

interface Ranked {
  readonly word: number;
  readonly name: string;
  readonly commits: number;
}

function ranked(era: Period, nameOf: (word: number) => string | false | undefined): Ranked[] {
  return [...era.words]
    .flatMap((commits, word) => {
      const name = commits > 0 && nameOf(word);
      return name ? { word, name, commits } : [];
    })
    .sort(byCommits);
}

/** The project and the language with the most commits. */
function centreOf({ projects, words }: Career, era: Period): { project?: string; language?: string } {
  const [project] = ranked(era, (word) => projects.get(word)?.name);
  const [language] = ranked(era, (word) => {
    const technology = TECHNOLOGIES.get(words[word] as string);
    return technology?.group === 'language' && technology.label;
  });
  return { project: project?.name, language: language?.name };
}

function whereAndWhat(career: Career, era: Period, previous: Period | undefined): string[] {
  const { project, language } = centreOf(career, era);
  if (!previous) return [`You worked most on ${project}${language ? `, chiefly in ${language}` : ''}.`];
  const before = centreOf(career, previous);
  const moved = language && language !== before.language;
  return [
    moved && (before.language ? `You moved from ${before.language} to ${language}.` : `You turned to ${language}.`),
    project !== before.project && `Your main project was now ${project}, after ${before.project}.`,
  ].flatMap((sentence) => sentence || []);
}

function comingsAndGoings({ store, words, projects }: Career, eras: readonly Period[], place: number): string[] {
  const era = eras[place] as Period;
  const earlier = eras.slice(0, place);
  const named = (period: Period, absentFrom: readonly Period[], holds = (_tag: string) => true): string =>
    listed(
      ranked(period, (word) => TECHNOLOGIES.get(words[word] as string)?.label)
        .filter(({ word, commits }) => commits >= TAKEN_UP && absentFrom.every((other) => other.words[word] === 0))
        .filter(({ word }) => holds(words[word] as string))
        .slice(0, 3)
        .map(({ name }) => name),
    );
  const previous = earlier.at(-1);
  if (!previous) return [];
  // A tool that needs no more work is in no commit, and still in use.
  const worked = [...projects].filter(([word]) => previous.words[word]);
  const isGone = (tag: string): boolean => worked.every(([, { id }]) => lacks(store, id, tag));
  const [come, gone] = [
    named(era, earlier),
    era.commits >= RELIABLE_SAMPLE && named(previous, eras.slice(place), isGone),
  ];
  return [come && `You took up ${come}.`, gone && `You left ${gone} behind.`].flatMap((sentence) => sentence || []);
}

/** At first the commonest kinds of work; later the kind whose share grew most. */
function mainWork(era: Period, previous: Period | undefined): string[] {
  const share = (period: Period | undefined, bit: number): number =>
    period ? (period.categories[bit] as number) / period.commits : 0;
  const names = CATEGORIES.map(({ name }, bit) => ({ name, bit, by: share(era, bit) - share(previous, bit) }))
    .filter(({ bit, by }) => (era.categories[bit] as number) >= TAKEN_UP && by >= NOTABLE / 2)
    .sort((a, b) => b.by - a.by)
    .map(({ name }) => name);
  if (names.length === 0) return [];
  return [
    previous
      ? `There was a larger share of ${names[0]}.`
      : `The commonest kinds of commit were ${listed(names.slice(0, 2))}.`,
  ];
}

/** The measure of style that moved most, where both samples are large enough to tell. */
function styleShift(era: Period, previous: Period | undefined): string[] {
  const enough = (period: Period, place: number): boolean => (period.samples[place] as number) >= RELIABLE_SAMPLE;
  const rate = ({ counts, samples }: Period, place: number): number =>
    (counts[place] as number) / (samples[place] as number);
  const say = (place: number): string =>
    `${percent(rate(era, place), 1)} of ${MEASURES[place]?.of} ${MEASURES[place]?.past}`;
  if (!previous) return enough(era, 0) ? [`${say(0)}.`] : [];
  const [most] = MEASURES.flatMap((_, place) =>
    enough(era, place) && enough(previous, place) ? { place, by: rate(era, place) - rate(previous, place) } : [],
  ).sort((a, b) => Math.abs(b.by) - Math.abs(a.by));
  if (!most || Math.abs(most.by) < NOTABLE) return [];
  return [`${say(most.place)}, ${most.by > 0 ? 'up' : 'down'} from ${percent(rate(previous, most.place), 1)}.`];
}

function rhythmShift(era: Period, previous: Period | undefined): string[] {
  if (!previous || Math.min(era.commits, previous.commits) < RELIABLE_SAMPLE) return [];
  const [now, then] = [busiestPart(era.hours).part, busiestPart(previous.hours).part];
  return now === then ? [] : [`You committed most ${now}; before, it was ${then}.`];
}

/** A few sentences for each era of a career. Every one restates counts, and none is said without them. */
export function narrative(career: Career, years: readonly Period[]): Dna['narrative'] {
  const eras = toEras(years);
  return eras.map((era, place) => {
    const previous = eras[place - 1];
    const sentences = [
      ...whereAndWhat(career, era, previous),
      ...comingsAndGoings(career, eras, place),
      ...mainWork(era, previous),
      ...styleShift(era, previous),
      ...rhythmShift(era, previous),
    ];
    return {
      period: era.first === era.last ? String(era.first) : `${era.first}–${era.last}`,
      commits: era.commits,
      text: sentences.join(' ') || `You kept on with ${centreOf(career, era).project}.`,
      behind: yearsBehind(career, era.first, era.last),
    };
  });
}
