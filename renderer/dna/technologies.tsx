import { Minus, Moon, Sparkle, TrendingDown, TrendingUp } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Dna } from '../../shared/contract/profile.ts';
import { plural } from '../../shared/format.ts';
import { capital, count, monthName } from '../data/words.ts';
import { Figure } from '../profile/commits.tsx';
import { Section, useFold } from '../ui/page.tsx';
import { Nothing } from '../ui/state.tsx';

type Technology = Dna['technologies'][number];

const TRENDS = { new: Sparkle, rising: TrendingUp, steady: Minus, falling: TrendingDown, dormant: Moon };
const DEPTHS = ['occasional', 'regular', 'deep'];

function TechnologyRow({
  technology,
  years,
}: Readonly<{ technology: Technology; years: readonly number[] }>): ReactNode {
  const { name, depth, trend, byYear, firstUsed, lastUsed } = technology;
  const Trend = TRENDS[trend];
  const peak = Math.max(1, ...byYear.map(({ commits }) => commits));
  const share = (year: number): number => (byYear.find((entry) => entry.year === year)?.commits ?? 0) / peak;
  return (
    <Figure title={name} behind={technology.behind} className="row technology">
      <span className="ellipsis">
        <strong>{name}</strong> <small className="muted">{technology.group}</small>
      </span>
      <span className="spark" aria-hidden>
        {years.map((year) => (
          <i key={year} className={share(year) ? 'used' : ''} style={{ height: `${share(year) * 100}%` }} />
        ))}
      </span>
      <span className="muted digits period">{[...new Set([firstUsed, lastUsed].map(monthName))].join(' – ')}</span>
      <span
        className="inline muted"
        title={`${plural(technology.months, 'month')}, ${plural(technology.projects, 'project')}`}
      >
        <span className="pips" aria-hidden>
          {DEPTHS.map((level, index) => (
            <i key={level} className={index <= DEPTHS.indexOf(depth) ? 'used' : ''} />
          ))}
        </span>
        {capital(depth)}
      </span>
      <span className={`inline trend ${trend}`}>
        <Trend size={13} aria-hidden /> {capital(trend)}
      </span>
      <span className="digits end">{count(technology.commits)}</span>
    </Figure>
  );
}

export function Technologies({ dna }: Readonly<{ dna: Dna }>): ReactNode {
  const [shown, more] = useFold(dna.technologies, 8, 'technologies');
  const [first = 0, last = 0] = [dna.firstCommit, dna.lastCommit].map((date) => Number(date?.slice(0, 4)));
  const years = Array.from({ length: last - first + 1 }, (_, index) => first + index).slice(-24);
  return (
    <Section title="Technologies">
      <div className="card">
        <div className="row technology technology-head muted" aria-hidden>
          <span>Name</span>
          <span className="spark-head">By year</span>
          <span className="period">First and last use</span>
          <span>Depth</span>
          <span>Trend</span>
          <span className="end">Commits</span>
        </div>
        {shown.length === 0 && <Nothing>These commits touch no technology that Continuum knows.</Nothing>}
        {shown.map((technology) => (
          <TechnologyRow key={technology.tag} technology={technology} years={years} />
        ))}
      </div>
      {more}
    </Section>
  );
}
