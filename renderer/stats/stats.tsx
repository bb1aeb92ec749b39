import type { ReactNode } from 'react';
import type { Stats } from '../../shared/contract/profile.ts';
import { plural } from '../../shared/format.ts';
import { useQuery } from '../data/query.ts';
import { capital, count, dayName, monthName } from '../data/words.ts';
import { CommitRow, Figure } from '../profile/commits.tsx';
import { useRange } from '../profile/filter.tsx';
import { ProfilePage, Tiles } from '../profile/profile-page.tsx';
import { Section, useFold } from '../ui/page.tsx';
import { Meter } from '../ui/rows.tsx';
import { Nothing } from '../ui/state.tsx';
import { Calendars, Languages } from './charts.tsx';
import './stats.css';
import { YearInReview } from './year-in-review.tsx';

type Part = Readonly<{ stats: Stats }>;

/** It takes in the other fixes, so on one scale with them it would flatten their bars. */
const ALL_FIXES = 'bug';

function Totals({ stats }: Part): ReactNode {
  const { behind, longestStreak: longest, currentStreak: current, busiestDay: busiest } = stats;
  return (
    <Tiles
      tiles={[
        { label: 'Commits', value: count(stats.commits), note: `in ${plural(stats.projects, 'project')}`, behind },
        {
          label: 'Active days',
          value: count(stats.activeDays),
          note: `since ${monthName(stats.firstCommit ?? '')}`,
          behind,
        },
        longest && {
          ...longest,
          label: 'Longest streak',
          value: plural(longest.days, 'day'),
          note: `from ${dayName(longest.from)}`,
        },
        current && {
          ...current,
          label: 'Current streak',
          value: plural(current.days, 'day'),
          note: `since ${dayName(current.from)}`,
        },
        busiest && {
          ...busiest,
          label: 'Busiest day',
          value: plural(busiest.commits, 'commit'),
          note: dayName(busiest.day),
        },
      ]}
    />
  );
}

function Categories({ stats, group, title }: Part & Readonly<{ group: 'problem' | 'work'; title: string }>): ReactNode {
  const all = stats.categories
    .filter((entry) => entry.group === group && entry.count > 0)
    .sort((a, b) => b.count - a.count);
  const [shown, more] = useFold(all, 7, 'kinds', group);
  const peak = all.find(({ id }) => id !== ALL_FIXES)?.count ?? 1;
  return (
    <Section title={title}>
      <div className="card">
        {all.length === 0 && <Nothing>None in these commits.</Nothing>}
        {shown.map(({ id, name, singular, behind, count: commits }) => (
          <Figure key={id} title={capital(name)} behind={behind} className="row tally">
            <strong className="digits">{count(commits)}</strong>
            <span className="ellipsis">{commits === 1 ? singular : name}</span>
            {id === ALL_FIXES ? <span className="muted row-note">of any kind</span> : <Meter share={commits / peak} />}
          </Figure>
        ))}
      </div>
      {more}
    </Section>
  );
}

function HardestFixes({ stats }: Part): ReactNode {
  const [fixes, more] = useFold(stats.hardestFixes, 5, 'fixes');
  return (
    <Section title="Hardest-won fixes">
      <div className="card">
        {fixes.length === 0 && <Nothing>No fix here shows signs of a struggle.</Nothing>}
        {fixes.map(({ commit, signs }) => (
          <CommitRow key={commit.id} commit={commit} note={capital(signs.join(' · '))} />
        ))}
      </div>
      {more}
    </Section>
  );
}

function Milestones({ stats }: Part): ReactNode {
  const [milestones, more] = useFold(
    stats.milestones.toSorted((a, b) => b.day.localeCompare(a.day)),
    7,
    'milestones',
  );
  return (
    <Section title="Milestones">
      <div className="card">
        {milestones.length === 0 && <Nothing>None in this range.</Nothing>}
        {milestones.map(({ day, title, project, behind }) => (
          <Figure key={day + title} title={title} behind={behind} className="row">
            <span className="row-main ellipsis">
              {title} {!title.includes(project) && <span className="muted">· {project}</span>}
            </span>
            <span className="muted digits">{dayName(day)}</span>
          </Figure>
        ))}
      </div>
      {more}
    </Section>
  );
}

function Projects({ stats }: Part): ReactNode {
  const [projects, more] = useFold(stats.byProject, 7, 'projects');
  const lines = (
    <Figure title="Commits" behind={stats.behind}>
      {plural(stats.added, 'line')} added and {count(stats.removed)} removed
    </Figure>
  );
  return (
    <Section title="By project" note={lines}>
      <div className="card">
        {projects.map(({ name, commits, behind }) => (
          <Figure key={name} title={name} behind={behind} className="row tally">
            <strong className="digits">{count(commits)}</strong>
            <span className="ellipsis">{name}</span>
            <Meter share={commits / stats.commits} />
          </Figure>
        ))}
      </div>
      {more}
    </Section>
  );
}

export function StatsScreen(): ReactNode {
  const query = useQuery('stats', useRange());
  return (
    <ProfilePage
      title="Career stats"
      query={query}
      promise="The problems you solved, your streaks and a calendar of every year appear here."
      tools={query.data?.state === 'ready' && <YearInReview years={query.data.careerYears} />}
    >
      {(stats) => (
        <>
          <Totals stats={stats} />
          <div className="columns">
            <Categories stats={stats} group="problem" title="Problems solved" />
            <Categories stats={stats} group="work" title="Work done" />
          </div>
          <Calendars stats={stats} />
          <Languages stats={stats} />
          <div className="columns">
            <HardestFixes stats={stats} />
            <Milestones stats={stats} />
          </div>
          <Projects stats={stats} />
          <p className="muted row-note">Bots, merges, vendored files and rewritten copies do not count.</p>
        </>
      )}
    </ProfilePage>
  );
}
