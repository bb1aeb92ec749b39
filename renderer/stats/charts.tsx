import type { ReactNode } from 'react';
import type { Stats } from '../../shared/contract/profile.ts';
import { plural } from '../../shared/format.ts';
import { count, dayName, MONTHS } from '../data/words.ts';
import { Figure, openCommits } from '../profile/commits.tsx';
import { HeatGrid } from '../profile/heat-grid.tsx';
import { Section, useFold } from '../ui/page.tsx';
import { calendarOf } from './calendar.ts';

type Part = Readonly<{ stats: Stats }>;
type Year = Stats['years'][number];

const SERIES = 6;

function Calendar({ year: { year, days, commits, activeDays, behind } }: Readonly<{ year: Year }>): ReactNode {
  const calendar = calendarOf(year);
  return (
    <div className="year">
      <div className="inline">
        <h3 className="grow digits">{year}</h3>
        <Figure title={`${year}`} behind={behind} className="figure muted row-note">
          {plural(commits, 'commit')} on {plural(activeDays, 'day')}
        </Figure>
      </div>
      <HeatGrid
        label={`Commits on each day of ${year}`}
        className="calendar"
        rowNames={['Mon', '', 'Wed', '', 'Fri']}
        columnNames={calendar
          .filter(({ day }) => day.endsWith('-01'))
          .map(({ column }, month) => [column, MONTHS[month] ?? ''])}
        cells={calendar.map(({ day, ...place }) => ({
          ...place,
          commits: days[day] ?? 0,
          name: dayName(day),
          behind: { ...behind, from: day, to: day },
        }))}
      />
    </div>
  );
}

export function Calendars({ stats }: Part): ReactNode {
  const active = stats.years.filter(({ commits }) => commits > 0).sort((a, b) => b.year - a.year);
  const [years, more] = useFold(active, 2, 'years');
  return (
    <Section title="Calendar">
      <div className="card">
        {years.map((year) => (
          <Calendar key={year.year} year={year} />
        ))}
      </div>
      {more}
    </Section>
  );
}

export function Languages({ stats }: Part): ReactNode {
  const main = stats.languages.slice(0, SERIES);
  const years = stats.years.toSorted((a, b) => a.year - b.year).slice(-30);
  const partsOf = ({ languages }: Year): (Year['languages'][number] & { series: number })[] =>
    main.flatMap(({ tag }, series) =>
      languages.filter((part) => part.tag === tag).map((part) => ({ ...part, series })),
    );
  const peak = Math.max(1, ...years.map((year) => partsOf(year).reduce((sum, { commits }) => sum + commits, 0)));
  if (main.length === 0) return null;
  return (
    <Section title="Languages over time" note="Commits that touch each language; one commit may touch several">
      <div className="card padded">
        <div className="stacks">
          {years.map((year) => (
            <div key={year.year} className="stack">
              <div className="stack-parts">
                {partsOf(year).map(({ tag, name, commits, behind, series }) => (
                  <button
                    key={tag}
                    className={`series-${series}`}
                    style={{ height: `${(commits / peak) * 100}%` }}
                    title={`${name} in ${year.year}: ${plural(commits, 'commit')}`}
                    onClick={() => openCommits(`${name} in ${year.year}`, behind)}
                  />
                ))}
              </div>
              <span className="muted digits">{years.length > 12 ? `’${`${year.year}`.slice(2)}` : year.year}</span>
            </div>
          ))}
        </div>
        <div className="legend">
          {main.map(({ tag, name, commits, behind }, series) => (
            <Figure key={tag} title={name} behind={behind} className="figure inline">
              <i className={`series-${series}`} /> {name} <span className="muted">{count(commits)}</span>
            </Figure>
          ))}
        </div>
      </div>
    </Section>
  );
}
