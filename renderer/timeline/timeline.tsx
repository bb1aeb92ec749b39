import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { LIMITS } from '../../shared/limits.ts';
import { call } from '../api.ts';
import { useLoad, useSettled } from '../data/query.ts';
import { navigate, setParams, useRoute } from '../data/route.ts';
import { capital } from '../data/words.ts';
import { NoHistory } from '../projects/no-history.tsx';
import { ProjectSelect } from '../projects/project-select.tsx';
import { Segmented, Select, type Option } from '../ui/fields.tsx';
import { Page } from '../ui/page.tsx';
import { Loaded, State } from '../ui/state.tsx';
import { JournalSheet, NewEntry } from './journal.tsx';
import { TimelineList } from './list.tsx';
import { PAGE, type Filter, type Timeline } from './pages.ts';
import './timeline.css';

const VIEWS: readonly Option[] = [
  ['all', 'Everything'],
  ['reasoned', 'With a reason'],
  ['evolved', 'Evolved'],
];

function Filters({ timeline }: Readonly<{ timeline?: Timeline }>): ReactNode {
  const { project, kind, technology, topic = '' } = useRoute().params;
  const kinds = timeline?.kinds.map(({ kind }): Option => [kind, capital(kind)]) ?? [];
  const technologies = timeline?.technologies.map(({ tag, name }): Option => [tag, name]) ?? [];
  return (
    <div className="toolbar">
      <ProjectSelect value={project} onChange={(project) => setParams({ project })} />
      <Select
        label="Kind"
        value={kind}
        options={[['', 'All kinds'], ...kinds]}
        onChange={(kind) => setParams({ kind })}
      />
      <Select
        label="Technology"
        value={technology}
        options={[['', 'All technologies'], ...technologies]}
        onChange={(technology) => setParams({ technology })}
      />
      <input
        className="input"
        type="search"
        aria-label="Topic"
        placeholder="Follow a topic…"
        maxLength={LIMITS.query}
        value={topic}
        onChange={({ target }) => setParams({ topic: target.value })}
      />
    </div>
  );
}

export function TimelineScreen(): ReactNode {
  const { project, kind, technology, topic, show = 'all', entry } = useRoute().params;
  const filter = { project, kind, technology, show, topic: useSettled(topic?.trim() || undefined) } as Filter;
  // The rows carry their filter, so that the old list stays whole until the new one has come.
  const query = useLoad(`timeline ${JSON.stringify(filter)}`, async () => ({
    filter,
    timeline: await call('timeline', { ...filter, limit: PAGE }),
  }));
  const filtered = Boolean(project || kind || technology || topic || show !== 'all');
  const blank = !filtered && !query.stale && query.data?.timeline.total === 0;
  const tools = (
    <>
      {!blank && <Segmented label="Show" value={show} options={VIEWS} onChange={(show) => setParams({ show })} />}
      <NewEntry project={project} />
    </>
  );
  return (
    <Page title="Timeline" width="fill" tools={tools}>
      {!blank && <Filters timeline={query.data?.timeline} />}
      <Loaded query={query}>
        {(data) => {
          if (data.timeline.total > 0) return <TimelineList key={JSON.stringify(data.filter)} {...data} />;
          if (blank)
            return <NoHistory>Each decision appears here in order, with what replaced or reinforced it.</NoHistory>;
          return (
            <State
              icon={SearchX}
              title="Nothing matches"
              action={{ label: 'Clear the filters', run: () => navigate('timeline') }}
            >
              No memory or journal entry fits all of these filters.
            </State>
          );
        }}
      </Loaded>
      {entry && <JournalSheet id={entry} />}
    </Page>
  );
}
