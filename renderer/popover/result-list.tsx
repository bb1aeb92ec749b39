import { Fragment, useEffect, useRef, type ReactNode } from 'react';
import type { Output } from '../../shared/contract/index.ts';
import { age } from '../../shared/format.ts';
import { kindName } from '../data/words.ts';
import { Highlight } from '../ui/highlight.tsx';
import { KindIcon } from '../ui/kind-icon.tsx';
import { isMemory, type Result } from './results.ts';
import { select, usePopover } from './store.ts';

function headingOf(result: Result | undefined, comeback: Output<'day'>['comeback']): string | undefined {
  if (!result) return undefined;
  if (!isMemory(result)) return 'Questions for you';
  if (comeback?.memories.some(({ id }) => id === result.id)) return comeback.heading;
  return result.kind === 'commitment' && !result.closed ? 'Open commitments' : 'Recent memories';
}

export function ResultList({ onActivate }: { readonly onActivate: () => void }): ReactNode {
  const { results, selected, answered, comeback } = usePopover();
  const heading = (result: Result | undefined): string | undefined => headingOf(result, comeback);
  const current = useRef<HTMLLIElement>(null);
  useEffect(() => void current.current?.scrollIntoView({ block: 'nearest' }), [selected, results]);
  const now = Date.now();
  return (
    <ul
      id="results"
      className="results"
      role="listbox"
      tabIndex={-1}
      aria-label={answered ? 'Results' : 'Recent memories'}
    >
      {results.map((result, index) => {
        const { kind, status } = isMemory(result) ? result : ({ kind: 'question', status: 'active' } as const);
        return (
          <Fragment key={result.id}>
            {!answered && heading(result) !== heading(results[index - 1]) && (
              <li className="results-heading muted" aria-hidden>
                {heading(result)}
              </li>
            )}
            <li
              id={result.id}
              ref={index === selected ? current : undefined}
              role="option"
              aria-selected={index === selected}
              onClick={() => select(index)}
              onDoubleClick={onActivate}
            >
              <KindIcon kind={kind} />
              <span className="row-text">
                <Highlight text={result.text} query={answered} />
              </span>
              <span className="row-facts muted">
                {isMemory(result) ? kindName(result) : 'Question'} · {result.project}
                {status !== 'active' && <span className="row-status"> · {status}</span>}
              </span>
              <time className="muted" dateTime={result.date}>
                {age(result.date, now)}
              </time>
            </li>
          </Fragment>
        );
      })}
    </ul>
  );
}
