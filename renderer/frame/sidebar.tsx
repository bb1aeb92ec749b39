import { ChevronLeft, Search, Settings } from 'lucide-react';
import type { ReactNode } from 'react';
import { ACTIVITY_LABELS } from '../../shared/notices.ts';
import { progressFigures, progressLabel, useActivity } from '../data/activity.ts';
import { openSearch } from '../data/open-search.ts';
import { useOutbox } from '../data/outbox.ts';
import { useQuery } from '../data/query.ts';
import { href, lastScreen, placeOf, useRoute } from '../data/route.ts';
import { count, MODIFIER } from '../data/words.ts';
import { SETTINGS_PAGES } from '../settings/settings.tsx';
import { Logo } from '../ui/logo.tsx';
import { Meter } from '../ui/rows.tsx';
import { SCREENS, type Destination } from './screens.ts';

interface LinkProps {
  readonly to: Destination;
  readonly address?: string;
  readonly current?: boolean;
  readonly badge?: number;
}

function Link({ to, address = placeOf(to.path), current, badge }: LinkProps): ReactNode {
  const key = SCREENS.indexOf(to) + 1;
  return (
    <a
      className="nav-item"
      href={address}
      title={key ? `Shortcut: ${key}` : undefined}
      aria-current={current ? 'page' : undefined}
    >
      <to.icon size={15} aria-hidden />
      <span className="grow">{to.name}</span>
      {badge ? <span className="nav-count digits">{count(badge)}</span> : null}
    </a>
  );
}

function Status(): ReactNode {
  const { activity, cause, progress } = useActivity();
  return (
    <a className="nav-status" href={href('projects')} title={cause}>
      <span className="inline">
        <i className={`dot ${progress ? 'indexing' : activity}`} />
        <span className="ellipsis">{progress ? progressLabel(progress) : ACTIVITY_LABELS[activity]}</span>
      </span>
      {progress && (
        <>
          <Meter share={progress.done / progress.total} />
          <span className="digits">{progressFigures(progress)}</span>
        </>
      )}
    </a>
  );
}

function Screens({ screen }: Readonly<{ screen: string }>): ReactNode {
  const pending = useQuery('review', { limit: 1 }).data?.totals.pending ?? 0;
  const questions = useQuery('questions', {}).data?.questions.length ?? 0;
  const decided = useOutbox(({ held }) => held.length);
  return (
    <>
      <div className="nav-brand">
        <Logo size={18} /> Continuum
      </div>
      <button className="nav-search" onClick={openSearch}>
        <Search size={14} aria-hidden />
        <span className="grow">Search</span>
        <kbd aria-hidden>{MODIFIER} K</kbd>
      </button>
      {SCREENS.map((to) => (
        <Link
          key={to.path}
          to={to}
          current={to.path === screen}
          badge={to.path === 'review' ? Math.max(0, pending + questions - decided) : 0}
        />
      ))}
      <span className="grow" />
      <Link to={{ path: 'settings', name: 'Settings', icon: Settings }} />
    </>
  );
}

export function Sidebar(): ReactNode {
  const { screen, id = 'general' } = useRoute();
  return (
    <nav className="sidebar" aria-label={screen === 'settings' ? 'Settings' : 'Screens'}>
      {screen === 'settings' ? (
        <>
          <div className="nav-back">
            <Link to={{ path: 'dna', name: 'Back to app', icon: ChevronLeft }} address={lastScreen()} />
          </div>
          {SETTINGS_PAGES.map((page) => (
            <Link key={page.path} to={{ ...page, path: `settings/${page.path}` }} current={page.path === id} />
          ))}
          <span className="grow" />
        </>
      ) : (
        <Screens screen={screen} />
      )}
      <Status />
    </nav>
  );
}
