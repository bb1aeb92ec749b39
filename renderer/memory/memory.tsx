import { ArrowLeft, Eraser, SearchX, Waypoints } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { describeClaims, missingReason } from '../../shared/claims.ts';
import { isEntryId, type MemoryDetail } from '../../shared/memory.ts';
import { call } from '../api.ts';
import { headed, splitLead } from '../data/prose.ts';
import { useQuery } from '../data/query.ts';
import { href, navigate, useRoute } from '../data/route.ts';
import { dayName, kindName } from '../data/words.ts';
import { Button } from '../ui/button.tsx';
import { Highlight } from '../ui/highlight.tsx';
import { KindIcon } from '../ui/kind-icon.tsx';
import { Page } from '../ui/page.tsx';
import { Badge } from '../ui/rows.tsx';
import { Loaded, State } from '../ui/state.tsx';
import { Actions } from './actions.tsx';
import { Discussion, Evidence, History, Links, Related } from './parts.tsx';
import './memory.css';

const RETIRED = {
  superseded: 'This was replaced.',
  stale: 'This no longer holds, or the code that it describes is gone.',
  abandoned: 'The commit behind this was thrown away.',
};
const toTimeline = { label: 'Go to the timeline', run: () => navigate('timeline') };
const back = (): void => (history.length > 1 ? history.back() : toTimeline.run());

function Statement({ memory }: Readonly<{ memory: MemoryDetail }>): ReactNode {
  const { id, kind, project, status, successor } = memory;
  const gaveUp = describeClaims(memory.claims);
  const [lead, rest] = headed(memory);
  return (
    <div className="statement">
      <p className="inline muted">
        <KindIcon kind={kind} /> {kindName(memory)} ·
        <a className="link" href={href('timeline', { project })}>
          {project}
        </a>
        · {dayName(memory.date)}
      </p>
      <h2>
        <Highlight text={lead} />
      </h2>
      {status !== 'active' && (
        <p className="notice warning">
          {RETIRED[status]}{' '}
          {successor && (
            <a className="link clamp" href={href(`memory/${successor.id}`)}>
              Now: <Highlight text={splitLead(successor.text)[0]} />
            </a>
          )}
        </p>
      )}
      {rest && (
        <p className="reasoning">
          <Highlight text={rest} />
        </p>
      )}
      {gaveUp && (
        <p>
          <span className="muted">Gave up:</span> <Highlight text={gaveUp} />
        </p>
      )}
      {missingReason(memory) && <p className="muted">{missingReason(memory)}</p>}
      <div className="tags">
        {memory.verified && <Badge tone="good">Still in the code</Badge>}
        {memory.pinned && <Badge tone="good">Pinned</Badge>}
        {memory.closed && <Badge tone="good">Closed {dayName(memory.closed)}</Badge>}
        {memory.branch && <Badge tone="warning">Only on {memory.branch}</Badge>}
        {memory.tags.map((tag) => (
          <a key={tag} className="badge link" href={href('timeline', { technology: tag })}>
            {tag}
          </a>
        ))}
        <a className="badge link" href={href('graph', { focus: id })}>
          <Waypoints size={12} aria-hidden /> Show in the graph
        </a>
      </div>
    </div>
  );
}

export function MemoryScreen(): ReactNode {
  const { id = '' } = useRoute();
  const query = useQuery('show', { id, change: true });
  /** Once it is forgotten: the copies that could not be erased. */
  const [copies, setCopies] = useState<readonly string[]>();
  // Opening raises its activation. The page itself reports a memory that is not there.
  useEffect(() => void call('use', { id, how: 'opened' }).catch(() => undefined), [id]);

  const body = (): ReactNode => {
    if (copies) {
      return (
        <State icon={Eraser} title="Forgotten" action={toTimeline}>
          {copies.length > 0
            ? `It is erased here. Continuum cannot erase these copies: ${copies.join('; ')}`
            : 'It is erased from this computer.'}
        </State>
      );
    }
    if (query.failure?.code === 'not-found') {
      return (
        <State icon={SearchX} title="This memory is not here" action={toTimeline}>
          It may have been forgotten.
        </State>
      );
    }
    return (
      <Loaded query={query}>
        {(memory) => (
          <>
            <Statement memory={memory} />
            <Links memory={memory} />
            <Evidence memory={memory} />
            <Discussion memory={memory} />
            <History memory={memory} />
            <Related memory={memory} />
          </>
        )}
      </Loaded>
    );
  };
  return (
    <Page
      title="Memory"
      width="narrow"
      lead={<Button icon={ArrowLeft} look="quiet" label="Back" onClick={back} />}
      tools={!copies && query.data && !isEntryId(id) && <Actions memory={query.data} onForgotten={setCopies} />}
    >
      {body()}
    </Page>
  );
}
