import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useRef, useState, type KeyboardEvent, type MouseEvent, type ReactNode } from 'react';
import { day, plural } from '../../shared/format.ts';
import { keep, recall } from '../data/kept.ts';
import { navigate, setParams } from '../data/route.ts';
import { monthName } from '../data/words.ts';
import { usePages, type Filter, type Timeline } from './pages.ts';
import { ROW_HEIGHT, TimelineRow } from './row.tsx';

/** Where the user was under each filter, for when they come back from a memory. */
interface Place {
  readonly top: number;
  readonly selected: number;
}

const rowHeight = (): number => ROW_HEIGHT;

function Years({
  timeline,
  at,
  jump,
}: Readonly<{ timeline: Timeline; at?: string; jump(index: number): void }>): ReactNode {
  const years = [...Map.groupBy(timeline.months, ({ month }) => month.slice(0, 4))].map(([year, months]) => ({
    year,
    offset: Math.min(...months.map(({ offset }) => offset)),
    count: months.reduce((sum, { count }) => sum + count, 0),
  }));
  const peak = Math.max(...years.map(({ count }) => count));
  return (
    <nav className="years" aria-label="Jump to a year">
      {years.map(({ year, offset, count }) => (
        <button
          key={year}
          className="digits"
          aria-current={at?.startsWith(year)}
          title={plural(count, 'entry')}
          onClick={() => jump(offset)}
        >
          {year}
          <i style={{ width: 2 + (count / peak) * 22 }} />
        </button>
      ))}
    </nav>
  );
}

/** Draws only the rows in view, so its cost does not grow with the history. */
export function TimelineList({ filter, timeline }: Readonly<{ filter: Filter; timeline: Timeline }>): ReactNode {
  const { total, months } = timeline;
  const key = `timeline ${JSON.stringify(filter)}`;
  const scroller = useRef<HTMLDivElement>(null);
  const [selected, setSelected] = useState(recall<Place>(key)?.selected ?? 0);
  const list = useVirtualizer({
    count: total,
    getScrollElement: () => scroller.current,
    estimateSize: rowHeight,
    initialOffset: recall<Place>(key)?.top ?? 0,
    overscan: 6,
    useFlushSync: false,
  });
  const rows = list.getVirtualItems();
  const { startIndex = 0, endIndex = 0 } = list.range ?? {};
  const itemAt = usePages(filter, timeline, startIndex, endIndex);
  // The last rows cannot scroll to the top, so after a jump to their year the selection says where the user is.
  const current = endIndex === total - 1 && selected > startIndex ? selected : startIndex;
  const month = months.find(({ offset, count }) => current >= offset && current < offset + count)?.month;

  const top = list.scrollOffset ?? 0;
  useEffect(() => keep(key, { top, selected }), [key, top, selected]);
  useEffect(() => {
    if (!document.activeElement?.matches('input, select, .segmented button')) scroller.current?.focus();
  }, []);

  const open = (index: number): void => {
    const item = itemAt(index);
    keep(key, { top, selected: index });
    setSelected(index);
    if (item?.type === 'memory') navigate(`memory/${item.id}`);
    else if (item) setParams({ entry: item.id });
  };
  const select = (index: number, align: 'auto' | 'start' = 'auto'): void => {
    const within = Math.max(0, Math.min(index, total - 1));
    setSelected(within);
    list.scrollToIndex(within, { align });
  };
  // The selection shows only while the list has the focus, and the last years cannot scroll to the top.
  const jump = (index: number): void => {
    select(index, 'start');
    scroller.current?.focus();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.metaKey || event.ctrlKey || event.altKey) return;
    const page = Math.max(1, endIndex - startIndex - 1);
    const steps = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1, PageDown: page, PageUp: -page, End: total, Home: -total };
    const step = steps[event.key as keyof typeof steps];
    // After scrolling by hand, the keys go on from what is in view.
    const from = selected < startIndex - 1 || selected > endIndex + 1 ? startIndex : selected;
    if (step) select(from + step);
    else if (event.key === 'Enter') open(selected);
    else return;
    event.preventDefault();
  };
  const onClick = ({ target }: MouseEvent): void => {
    const index = (target as Element).closest<HTMLElement>('.entry')?.dataset.index;
    if (index) open(Number(index));
  };

  return (
    <div className="timeline">
      <div className="timeline-month">
        <strong>{month && monthName(month)}</strong>
        <span className="muted digits">{plural(total, 'entry')}</span>
      </div>
      <div
        ref={scroller}
        className="entries"
        role="listbox"
        aria-label="Entries, newest first"
        aria-activedescendant={rows.some(({ index }) => index === selected) ? `entry-${selected}` : undefined}
        tabIndex={0}
        onKeyDown={onKeyDown}
        onClick={onClick}
      >
        <div style={{ height: list.getTotalSize() }}>
          {rows.map(({ index }) => (
            <TimelineRow
              key={index}
              index={index}
              total={total}
              item={itemAt(index)}
              selected={index === selected}
              sameDay={day(itemAt(index - 1)?.date ?? '') === day(itemAt(index)?.date ?? '')}
              topic={filter.topic}
            />
          ))}
        </div>
      </div>
      <Years timeline={timeline} at={month} jump={jump} />
    </div>
  );
}
