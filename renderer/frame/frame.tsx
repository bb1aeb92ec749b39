import { Bug } from 'lucide-react';
import { Component, useEffect, useRef, type ComponentType, type ReactNode } from 'react';
import { takeOffer, useToast } from '../data/act.ts';
import { closeSearch, useSearchOpen } from '../data/open-search.ts';
import { useDamage, useQuery } from '../data/query.ts';
import { navigate, useRoute } from '../data/route.ts';
import { DnaScreen } from '../dna/dna.tsx';
import { GraphScreen } from '../graph/graph.tsx';
import { MemoryScreen } from '../memory/memory.tsx';
import type { Host } from '../popover/actions.ts';
import { Popover } from '../popover/popover.tsx';
import { ProjectsScreen } from '../projects/projects.tsx';
import { ReviewScreen } from '../review/review.tsx';
import { SettingsScreen } from '../settings/settings.tsx';
import { SetupScreen } from '../setup/setup.tsx';
import { StatsScreen } from '../stats/stats.tsx';
import { TimelineScreen } from '../timeline/timeline.tsx';
import { Button } from '../ui/button.tsx';
import { Modal } from '../ui/dialog.tsx';
import { Skeleton, State } from '../ui/state.tsx';
import { listenForKeys } from './keys.ts';
import { Sidebar } from './sidebar.tsx';
import { Unavailable } from './unavailable.tsx';

const ROUTES = new Map<string, ComponentType>([
  ['dna', DnaScreen],
  ['stats', StatsScreen],
  ['timeline', TimelineScreen],
  ['graph', GraphScreen],
  ['review', ReviewScreen],
  ['projects', ProjectsScreen],
  ['memory', MemoryScreen],
  ['settings', SettingsScreen],
  ['setup', SetupScreen],
]);

const SEARCH_HOST: Host = {
  close: closeSearch,
  open(route) {
    closeSearch();
    navigate(route);
  },
  enter: 'open',
};

/** A fault in one screen leaves the others usable. React offers this only to a class. */
class Boundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};
  static getDerivedStateFromError = (error: Error): { error: Error } => ({ error });

  override render(): ReactNode {
    if (!this.state.error) return this.props.children;
    return (
      <State icon={Bug} title="This screen failed" action={{ label: 'Reload', run: () => location.reload() }}>
        {this.state.error.message}
      </State>
    );
  }
}

function Toaster(): ReactNode {
  const { toast } = useToast();
  const element = useRef<HTMLDivElement>(null);
  // As a popover it lies above an open dialog.
  useEffect(() => {
    element.current?.togglePopover(false);
    if (toast) element.current?.togglePopover(true);
  }, [toast]);
  return (
    <>
      <div ref={element} popover="manual" className={`toast ${toast?.failed ? 'danger' : 'good'}`}>
        <span aria-hidden>{toast?.text}</span>
        {toast?.offer && <Button onClick={takeOffer}>{toast.offer.label}</Button>}
      </div>
      <div role="status" className="visually-hidden">
        {toast?.text}
      </div>
    </>
  );
}

export function Frame(): ReactNode {
  const { screen, id } = useRoute();
  const searching = useSearchOpen();
  const settings = useQuery('settings', {});
  const status = useQuery('status', {});
  const Screen = ROUTES.get(screen);
  const theme = settings.data?.theme;
  const home = status.data && (status.data.projects.length > 0 ? 'dna' : 'setup');

  useEffect(listenForKeys, []);
  useEffect(() => void (document.documentElement.dataset.theme = theme), [theme]);
  useEffect(() => {
    if (!Screen && home) navigate(home, {}, { replace: true });
  }, [Screen, home]);

  const damage = useDamage().failure;
  const failure = damage ?? settings.failure ?? status.failure;
  const bare = failure !== undefined || !Screen || screen === 'setup';
  return (
    <div className={`frame ${bare ? 'bare' : ''}`}>
      {!bare && <Sidebar />}
      <main className="panel">
        <Boundary key={`${screen}/${id}`}>
          {failure ? (
            <Unavailable failure={failure} damaged={failure === damage} />
          ) : Screen ? (
            <Screen />
          ) : (
            <div className="page-body">
              <Skeleton />
            </div>
          )}
        </Boundary>
      </main>
      {searching && (
        <Modal title="Search" look="bare" onClose={closeSearch}>
          <Popover host={SEARCH_HOST} />
        </Modal>
      )}
      <Toaster />
    </div>
  );
}
