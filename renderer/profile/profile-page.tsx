import { CalendarOff, UserRoundSearch } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Dna, Selection, Stats } from '../../shared/contract/profile.ts';
import { plural } from '../../shared/format.ts';
import { useQuery, type Query } from '../data/query.ts';
import { navigate } from '../data/route.ts';
import { listed } from '../data/words.ts';
import { NoHistory } from '../projects/no-history.tsx';
import { Page } from '../ui/page.tsx';
import { Loaded, State } from '../ui/state.tsx';
import { CommitSheet, Figure } from './commits.tsx';
import { clearRange, RangeFilter, useRange } from './filter.tsx';
import './profile.css';

interface ProfilePageProps<T> {
  readonly title: string;
  readonly query: Query<T>;
  /** What the screen will show once there is history. */
  readonly promise: string;
  readonly tools?: ReactNode;
  readonly children: (profile: T) => ReactNode;
}

/** History is read newest first, so until the end a first use or a total would look final and be wrong. */
function Unread(): ReactNode {
  const { project } = useRange();
  const projects = useQuery('status', {}).data?.projects.filter(({ name }) => !project || name === project) ?? [];
  const pending = projects.reduce((sum, one) => sum + one.pending, 0);
  return pending > 0 && <p className="notice">This page is not complete: {plural(pending, 'commit')} still to read.</p>;
}

/** What Developer DNA and the career stats share: the filter, the list of commits, and never a page of zeros. */
export function ProfilePage<T extends Dna | Stats>({
  title,
  query,
  promise,
  tools,
  children,
}: ProfilePageProps<T>): ReactNode {
  const body = (profile: T): ReactNode => {
    if (profile.state === 'ready') return children(profile);
    if (profile.state === 'no-history') return <NoHistory>{promise}</NoHistory>;
    if (profile.state === 'none-in-range') {
      return (
        <State
          icon={CalendarOff}
          title="No commits of yours here"
          action={{ label: 'Clear the filter', run: clearRange }}
        >
          None of your commits is in this project and range.
        </State>
      );
    }
    const pick = { label: 'Choose your identities', run: () => navigate('settings/identities') };
    return (
      <State icon={UserRoundSearch} title="None of these commits is yours yet" action={pick}>
        This page counts only your own commits, and{' '}
        {profile.identities.length > 0 ? `none is by ${listed(profile.identities)}.` : 'no author is marked as you.'}
      </State>
    );
  };
  const filter = query.data?.state !== 'no-history' && <RangeFilter years={query.data?.careerYears} />;
  return (
    <Page
      title={title}
      tools={
        <>
          {filter}
          {tools}
        </>
      }
    >
      <Unread />
      <Loaded query={query}>{body}</Loaded>
      <CommitSheet />
    </Page>
  );
}

export interface Tile {
  readonly label: string;
  readonly value: string;
  readonly note?: string;
  readonly behind: Selection;
}

export function Tiles({ tiles }: Readonly<{ tiles: readonly (Tile | null)[] }>): ReactNode {
  return (
    <div className="tiles">
      {tiles.map(
        (tile) =>
          tile && (
            <Figure key={tile.label} title={tile.label} behind={tile.behind} className="tile">
              <span className="muted">{tile.label}</span>
              <strong className="digits">{tile.value}</strong>
              {tile.note && <small className="muted">{tile.note}</small>}
            </Figure>
          ),
      )}
    </div>
  );
}
