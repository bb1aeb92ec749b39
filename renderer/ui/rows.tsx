import type { ReactNode } from 'react';
import type { Memory } from '../../shared/memory.ts';
import { href } from '../data/route.ts';
import { capital, dayName } from '../data/words.ts';
import { Highlight } from './highlight.tsx';
import { KindIcon } from './kind-icon.tsx';

interface RowProps {
  readonly title: ReactNode;
  readonly note?: ReactNode;
  readonly lead?: ReactNode;
  /** Below the row, at its full width. */
  readonly below?: ReactNode;
  /** Its controls. */
  readonly children?: ReactNode;
}

/** A line of a `.card`: what it is on the left, what can be done with it on the right. */
export function Row({ title, note, lead, below, children }: RowProps): ReactNode {
  return (
    <div className="row">
      {lead}
      <div className="row-main">
        <div className="row-title">{title}</div>
        {note && <div className="row-note muted">{note}</div>}
      </div>
      {children && <div className="inline">{children}</div>}
      {below && <div className="row-below">{below}</div>}
    </div>
  );
}

export function Badge({
  tone,
  children,
}: Readonly<{ tone?: 'good' | 'warning' | 'danger'; children: ReactNode }>): ReactNode {
  return <span className={`badge ${tone ?? ''}`}>{children}</span>;
}

export function MemoryRow({ memory, note }: Readonly<{ memory: Memory; note?: string }>): ReactNode {
  return (
    <a className="row" href={href(`memory/${memory.id}`)} data-row>
      <KindIcon kind={memory.kind} />
      <div className="row-main">
        <div className="clamp">
          <Highlight text={memory.text} />
        </div>
        <div className="row-note muted">{[note, memory.project, dayName(memory.date)].filter(Boolean).join(' · ')}</div>
      </div>
      {memory.status !== 'active' && <Badge tone="warning">{capital(memory.status)}</Badge>}
    </a>
  );
}

/** A share from 0 to 1, which the text beside it also gives. */
export function Meter({ share }: Readonly<{ share: number }>): ReactNode {
  return (
    <span className="meter" aria-hidden>
      <i style={{ width: `${share * 100}%`, minWidth: share > 0 ? 3 : 0 }} />
    </span>
  );
}
