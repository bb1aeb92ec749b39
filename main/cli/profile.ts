import { describeClock, type Clock } from '../../shared/contract/day.ts';
import type { Output } from '../../shared/contract/index.ts';
import type { TimelineItem } from '../../shared/contract/insights.ts';
import type { Dna, Stats } from '../../shared/contract/profile.ts';
import { clip, day, plural, shortCommit } from '../../shared/format.ts';
import { formatMemory, indent, paint, plain, table } from './output.ts';

const BARS = '▁▂▃▄▅▆▇█';
const TECHNOLOGIES_SHOWN = 15;

function sparkline(counts: readonly number[]): string {
  const most = Math.max(...counts);
  return counts.map((count) => (count === 0 ? '·' : BARS[Math.ceil((count / most) * BARS.length) - 1])).join('');
}

function section(title: string, ...lines: readonly (string | false | null)[]): string[] {
  const body = lines.filter(Boolean).join('\n');
  // Not `indent`, which would strip the colours of a table's heading.
  return body ? [`${paint('bold', title)}\n${body.replace(/^/gm, '  ')}`] : [];
}

function rows(heading: readonly string[], body: readonly (readonly (string | number)[])[]): string {
  return body.length > 0 ? table([heading, ...body]) : '';
}

function wrap(text: string, width = 96): string {
  return plain(text)
    .replace(new RegExp(`(.{1,${width}})(?: |$)`, 'g'), '$1\n')
    .trimEnd();
}

/** What to say in place of a page of zeros. */
export function explainEmpty({ state, identities }: Pick<Stats, 'state' | 'identities'>): string | undefined {
  const who = identities.length > 0 ? `is by ${identities.join(', ')}` : 'is known to be yours: git has no user.email';
  return {
    ready: undefined,
    'no-history': 'No commits have been read yet. Run "continuum init", or "continuum index".',
    'not-yours': plain(
      `None of the tracked commits ${who}.\nSee the authors and choose yours with "continuum identities".`,
    ),
    'none-in-range': 'None of your commits is in this range.',
  }[state];
}

function headline({ commits, projects, activeDays, firstCommit, lastCommit }: Dna | Stats): string {
  const span = `${day(firstCommit ?? '')} to ${day(lastCommit ?? '')}`;
  return `${plural(commits, 'commit')} in ${plural(projects, 'project')} on ${plural(activeDays, 'active day')}, ${span}`;
}

export function formatDna(dna: Dna, clock?: Clock): string {
  const { technologies, patterns, style, rhythm } = dna;
  const more = technologies.length - TECHNOLOGIES_SHOWN;
  return [
    headline(dna),
    ...section(
      'Over the years',
      ...dna.narrative.map(
        ({ period, commits, text }) =>
          `${paint('cyan', period)}  ${paint('dim', plural(commits, 'commit'))}\n${indent(wrap(text))}`,
      ),
    ),
    ...section(
      'Technologies',
      rows(
        ['name', 'commits', 'projects', 'first', 'last', 'depth', 'trend', 'by year'],
        technologies.slice(0, TECHNOLOGIES_SHOWN).map((it) => {
          const years = sparkline(it.byYear.map(({ commits }) => commits));
          return [it.name, it.commits, it.projects, it.firstUsed, it.lastUsed, it.depth, it.trend, years];
        }),
      ),
      more > 0 && paint('dim', `and ${more} more; --json has them all`),
    ),
    ...section(
      'Recurring patterns',
      rows(
        ['pattern', 'commits', 'projects', 'id'],
        patterns.map(({ id, name, commits, projects }) => [name, commits, clip(projects.join(', '), 48), id]),
      ),
    ),
    ...section(
      'Decision style',
      rows(
        ['measure', 'rate', 'sample'],
        style.flatMap(({ name, rate, count, sample, of, reliable }) => {
          const basis = `${count.toLocaleString('en')} of ${plural(sample, of, of)}${reliable ? '' : ' (too few to tell)'}`;
          return rate === null ? [] : [[name, `${(rate * 100).toFixed(1)}%`, basis]];
        }),
      ),
    ),
    ...section(
      'Rhythm, in your own time zone',
      `${sparkline(rhythm.hours)}   ${sparkline(rhythm.weekdays)}`,
      paint('dim', '0     6     12    18       MTWTFSS'),
      wrap(rhythm.summary),
      clock !== undefined && wrap(describeClock(clock)),
    ),
  ].join('\n\n');
}

export function formatStats(stats: Stats): string {
  const { categories, longestStreak, currentStreak, busiestDay } = stats;
  const kinds = (group: string): string =>
    rows(
      ['commits', 'kind', 'id'],
      categories
        .filter((category) => category.group === group)
        .map(({ id, count, name, singular }) => [count, count === 1 ? singular : name, id]),
    );
  const byMonth = (days: Readonly<Record<string, number>>): number[] =>
    Array.from({ length: 12 }, (_, month) =>
      Object.entries(days).reduce(
        (total, [date, count]) => total + (Number(date.slice(5, 7)) === month + 1 ? count : 0),
        0,
      ),
    );
  return [
    `${headline(stats)}\n${plural(stats.added, 'line')} added, ${stats.removed.toLocaleString('en')} removed`,
    ...section('Problems', kinds('problem')),
    ...section('Work', kinds('work')),
    ...section(
      'Streaks',
      longestStreak && `Longest: ${plural(longestStreak.days, 'day')}, ${longestStreak.from} to ${longestStreak.to}`,
      currentStreak && `Current: ${plural(currentStreak.days, 'day')}`,
      busiestDay && `Busiest day: ${busiestDay.day}, ${plural(busiestDay.commits, 'commit')}`,
    ),
    ...section(
      'Years',
      rows(
        ['year', 'commits', 'days', 'by month', 'languages'],
        stats.years.map(({ year, commits, activeDays, days, languages }) => {
          const top = languages.slice(0, 3).map((language) => `${language.name} ${language.commits}`);
          return [String(year), commits, activeDays, sparkline(byMonth(days)), top.join(', ')];
        }),
      ),
    ),
    ...section('Milestones', ...stats.milestones.map((it) => plain(`${it.day}  ${it.title}`))),
    ...section(
      'Hardest-won fixes',
      ...stats.hardestFixes.slice(0, 5).map(({ commit: { id, project, date, subject }, signs }) => {
        const facts = paint('dim', `${project} · ${day(date)} · ${signs.join(', ')}`);
        return `${shortCommit(id)}  ${plain(clip(subject, 86))}\n          ${facts}`;
      }),
    ),
    paint(
      'dim',
      'List the commits behind a number with "continuum commits", such as "continuum commits --category race".',
    ),
  ].join('\n\n');
}

export function formatCommits({ total, commits }: Output<'commitsBehind'>): string {
  const listed = commits.map(({ id, date, project, subject }) => [
    shortCommit(id),
    day(date),
    project,
    clip(subject, 90),
  ]);
  const count = commits.length < total ? `${commits.length} of ${plural(total, 'commit')}` : plural(total, 'commit');
  return [rows(['commit', 'date', 'project', 'subject'], listed), paint('dim', count)].filter(Boolean).join('\n');
}

function formatItem(item: TimelineItem): string {
  if (item.type === 'journal') {
    const facts = [item.author, item.project, day(item.date), item.id, item.causedBy && `follows ${item.causedBy}`];
    return `${paint('magenta', 'journal')}  ${paint('dim', facts.filter(Boolean).join(' · '))}\n${indent(item.text)}`;
  }
  const steps = item.chain.map(({ id, label }) => (id === item.id ? `[${label}]` : label));
  const again = item.reinforcements.flatMap(({ date }) => (date ? day(date) : []));
  return [
    formatMemory(item.memory),
    steps.length > 0 && paint('green', `  ${steps.join(' → ')}`),
    again.length > 0 && paint('green', `  Said again on ${again.join(', ')}`),
  ]
    .filter(Boolean)
    .join('\n');
}

export function formatTimeline({ total, items }: Output<'timeline'>, offset: number): string {
  if (items.length === 0) return total > 0 ? `The timeline has only ${plural(total, 'entry')}.` : 'Nothing known.';
  const months = Map.groupBy(items, ({ date }) => date.slice(0, 7));
  const end = offset + items.length;
  return [
    ...[...months].flatMap(([month, own]) => [paint('bold', `── ${month}`), ...own.map(formatItem)]),
    ...(end < total ? [paint('dim', `${offset + 1} to ${end} of ${total}. Go on with --offset ${end}.`)] : []),
  ].join('\n\n');
}
