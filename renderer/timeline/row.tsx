import { ArrowRight, NotebookPen, Pin, Repeat2 } from 'lucide-react';
import { Fragment, memo, type ReactNode } from 'react';
import type { TimelineItem } from '../../shared/contract/insights.ts';
import { capital, dayName } from '../data/words.ts';
import { Highlight } from '../ui/highlight.tsx';
import { KindIcon } from '../ui/kind-icon.tsx';
import { Badge } from '../ui/rows.tsx';

export const ROW_HEIGHT = 60;
const STEPS_SHOWN = 3;
/** Up to this, a label is a name. A longer one is its memory's sentence, which the row itself already shows. */
const SHORT_LABEL = 18;

type MemoryItem = Extract<TimelineItem, { type: 'memory' }>;

function Step({ step, own }: Readonly<{ step: MemoryItem['chain'][number]; own: boolean }>): ReactNode {
  const label = step.label.replaceAll('`', '');
  const short = label.length <= SHORT_LABEL;
  return (
    <span className={`step ${short || own ? 'whole' : 'ellipsis'} ${own ? 'own' : ''}`} title={step.text}>
      {short || !own ? label : 'This'}
    </span>
  );
}

function Chain({ item: { chain, id } }: Readonly<{ item: MemoryItem }>): ReactNode {
  const own = chain.findIndex((step) => step.id === id);
  const start = Math.max(0, Math.min(own - 1, chain.length - STEPS_SHOWN));
  return (
    <span className="chain">
      {start > 0 && '…'}
      {chain.slice(start, start + STEPS_SHOWN).map((step, index) => (
        <Fragment key={step.id}>
          {index > 0 && <ArrowRight size={11} role="img" aria-label="then" />}
          <Step step={step} own={step.id === id} />
        </Fragment>
      ))}
      {start + STEPS_SHOWN < chain.length && '…'}
    </span>
  );
}

function Facts({ item }: Readonly<{ item: TimelineItem }>): ReactNode {
  if (item.type === 'journal') {
    return ['Journal', item.author, item.project, item.causedBy && 'follows an earlier entry']
      .filter(Boolean)
      .join(' · ');
  }
  const { kind, project, status, pinned, reinforced } = item.memory;
  return (
    <>
      <span>
        {capital(kind)} · {project}
      </span>
      {pinned && <Pin size={11} role="img" aria-label="pinned" />}
      {status !== 'active' && <Badge tone="warning">{capital(status)}</Badge>}
      {reinforced > 0 && (
        <Badge tone="good">
          <Repeat2 size={12} aria-hidden /> Reinforced{reinforced > 1 && ` ${reinforced} times`}
        </Badge>
      )}
      {item.chain.length > 1 && <Chain item={item} />}
    </>
  );
}

interface RowProps {
  readonly item: TimelineItem | undefined;
  readonly index: number;
  readonly total: number;
  readonly selected: boolean;
  /** Whether the row above is of the same day. */
  readonly sameDay: boolean;
  readonly topic: string | undefined;
}

export const TimelineRow = memo(function Row({ item, index, total, selected, sameDay, topic }: RowProps): ReactNode {
  return (
    <div
      id={`entry-${index}`}
      className="entry"
      role="option"
      aria-selected={selected}
      aria-posinset={index + 1}
      aria-setsize={total}
      aria-label={item ? undefined : 'Loading'}
      data-index={index}
      style={{ top: index * ROW_HEIGHT, height: ROW_HEIGHT }}
    >
      <time className="muted">
        {item && <span className={sameDay ? 'visually-hidden' : ''}>{dayName(item.date)}</span>}
      </time>
      <span className="rail">
        {item &&
          (item.type === 'memory' ? (
            <KindIcon kind={item.memory.kind} />
          ) : (
            <NotebookPen size={15} className="kind-icon" aria-hidden />
          ))}
      </span>
      {item ? (
        <div className="entry-main">
          <div className="ellipsis">
            <Highlight text={(item.type === 'memory' ? item.memory : item).text.slice(0, 300)} query={topic} />
          </div>
          <div className="entry-facts muted">
            <Facts item={item} />
          </div>
        </div>
      ) : (
        <i className="entry-blank" />
      )}
    </div>
  );
});
