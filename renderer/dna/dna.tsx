import type { ReactNode } from 'react';
import { describeClock } from '../../shared/contract/day.ts';
import type { Dna } from '../../shared/contract/profile.ts';
import { day, plural } from '../../shared/format.ts';
import { configure } from '../data/act.ts';
import { useQuery } from '../data/query.ts';
import { capital, count, listed, monthName, percent, WEEKDAYS } from '../data/words.ts';
import { Figure } from '../profile/commits.tsx';
import { useRange } from '../profile/filter.tsx';
import { HeatGrid } from '../profile/heat-grid.tsx';
import { ProfilePage } from '../profile/profile-page.tsx';
import { Switch } from '../ui/fields.tsx';
import { Section, useFold } from '../ui/page.tsx';
import { Meter, Row } from '../ui/rows.tsx';
import { Nothing } from '../ui/state.tsx';
import './dna.css';
import { Technologies } from './technologies.tsx';

type Part = Readonly<{ dna: Dna }>;

function Summary({ dna }: Part): ReactNode {
  const { behind, firstCommit } = dna;
  const stack = dna.technologies.filter(({ group }) => !['tool', 'protocol', 'topic'].includes(group));
  // A stray file or two does not belong in the headline.
  const main = stack.filter(({ commits }) => commits * 10 >= (stack[0]?.commits ?? 0)).slice(0, 3);
  const [story, more] = useFold(dna.narrative, 4, 'chapters');
  return (
    <div className="dna-summary">
      <h2>{listed(main.map(({ name }) => name)) || 'Your work so far'}</h2>
      <p className="muted">
        <Figure title="Your commits" behind={behind}>
          {plural(dna.commits, 'commit')} in {plural(dna.projects, 'project')}, on {plural(dna.activeDays, 'day')}
        </Figure>{' '}
        {firstCommit && (
          <Figure title="Your first day" behind={{ ...behind, from: day(firstCommit), to: day(firstCommit) }}>
            since {monthName(firstCommit)}
          </Figure>
        )}
      </p>
      <div className="story">
        {story.map(({ period, text, behind }) => (
          <Figure key={period + text} title={period} behind={behind} className="chapter">
            <strong className="digits">{period}</strong>
            <span>{text}</span>
          </Figure>
        ))}
      </div>
      {more}
    </div>
  );
}

function Style({ dna }: Part): ReactNode {
  return (
    <Section title="Decision style" note="Measured from your commits, with the size of each sample">
      <div className="traits">
        {dna.style.map(({ id, name, of, rate, reliable, ...trait }) => (
          <div key={id} className={`trait ${reliable ? '' : 'unsure'}`}>
            <span className="row-note">{name}</span>
            <Figure title={name} behind={trait.behind}>
              <strong>{rate === null ? 'None yet' : percent(rate)}</strong>
            </Figure>
            <Meter share={rate ?? 0} />
            <span className="row-note muted">
              <Figure title={name} behind={trait.behind}>
                {count(trait.count)}
              </Figure>{' '}
              of{' '}
              <Figure title={capital(of)} behind={trait.sampleBehind}>
                {count(trait.sample)}
              </Figure>{' '}
              {of}
              {!reliable && ' · too few to tell'}
            </span>
          </div>
        ))}
      </div>
    </Section>
  );
}

function Patterns({ dna }: Part): ReactNode {
  const [patterns, more] = useFold(dna.patterns, 6, 'patterns');
  return (
    <Section title="Patterns" note="What you reach for again and again">
      <div className="card">
        {patterns.length === 0 && <Nothing>No pattern recurs yet. They show as you add projects.</Nothing>}
        {patterns.map(({ id, name, commits, projects, behind }) => (
          <Figure key={id} title={capital(name)} behind={behind} className="row">
            <span className="row-main">
              <span className="row-title">{capital(name)}</span>
              <span className="row-note muted clamp">{projects.join(', ')}</span>
            </span>
            <span className="muted digits">{plural(commits, 'commit')}</span>
          </Figure>
        ))}
      </div>
      {more}
    </Section>
  );
}

const clock = (hour: number): string => `${String(hour).padStart(2, '0')}:00`;

function YourDay(): ReactNode {
  const day = useQuery('day', {}).data;
  return (
    day && (
      <div className="card">
        <Row title="Follow my day" note={describeClock(day.clock)}>
          <Switch label="Follow my day" on={day.clock.enabled} save={(on) => configure({ clock: on })} />
        </Row>
      </div>
    )
  );
}

function Rhythm({ dna: { rhythm, behind } }: Part): ReactNode {
  const cells = rhythm.grid.flatMap((hours, weekday) =>
    hours.map((commits, hour) => ({
      row: weekday,
      column: hour,
      commits,
      name: `${WEEKDAYS[weekday]}s at ${clock(hour)}`,
      behind: { ...behind, weekday, hour },
    })),
  );
  return (
    <Section title="Working rhythm, by your own clock" note={rhythm.summary}>
      <div className="card padded">
        <HeatGrid
          label="Commits by weekday and hour"
          className="week"
          cells={cells}
          rowNames={WEEKDAYS.map((name) => name.slice(0, 3))}
          columnNames={[0, 3, 6, 9, 12, 15, 18, 21].map((hour) => [hour, clock(hour)])}
        />{' '}
      </div>
      <YourDay />
    </Section>
  );
}

export function DnaScreen(): ReactNode {
  return (
    <ProfilePage
      title="Developer DNA"
      query={useQuery('dna', useRange())}
      promise="Your technologies, habits and rhythm appear here, measured from your own commits."
    >
      {(dna) => (
        <>
          <Summary dna={dna} />
          <Technologies dna={dna} />
          <Style dna={dna} />
          <Rhythm dna={dna} />
          <Patterns dna={dna} />
        </>
      )}
    </ProfilePage>
  );
}
