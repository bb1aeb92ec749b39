import { useEffect, useRef, type ReactNode } from 'react';
import { age } from '../../shared/format.ts';
import { Highlight } from '../ui/highlight.tsx';
import { KindIcon } from '../ui/kind-icon.tsx';
import { select, usePopover } from './store.ts';

export function ResultList({ onActivate }: { readonly onActivate: () => void }): ReactNode {
  const { results, selected, answered } = usePopover();
  const current = useRef<HTMLLIElement>(null);
  useEffect(() => void current.current?.scrollIntoView({ block: 'nearest' }), [selected, results]);
  const now = Date.now();
  return (
    <ul id="results" className="results" role="listbox" aria-label={answered ? 'Results' : 'Recent memories'}>
      {results.map((memory, index) => (
        <li
          key={memory.id}
          id={memory.id}
          ref={index === selected ? current : undefined}
          role="option"
          aria-selected={index === selected}
          onClick={() => select(index)}
          onDoubleClick={onActivate}
        >
          <KindIcon kind={memory.kind} />
          <span className="row-text">
            <Highlight text={memory.text} query={answered} />
          </span>
          <span className="row-facts muted">
            <span className="capital">{memory.kind}</span> · {memory.project}
            {memory.status !== 'active' && <span className="row-status"> · {memory.status}</span>}
          </span>
          <time className="muted" dateTime={memory.date}>
            {age(memory.date, now)}
          </time>
        </li>
      ))}
    </ul>
  );
}
