import { useEffect, useLayoutEffect, useRef, useState, type ReactNode, type RefObject } from 'react';
import { Button } from './button.tsx';

const positions = new Map<string, number>();

/** Puts a scrolling element back where it was when the user last left it under this key. */
export function useScrollMemory(element: RefObject<HTMLElement | null>, key: string): void {
  useLayoutEffect(() => {
    const scroller = element.current;
    scroller?.scrollTo({ top: positions.get(key) ?? 0 });
    return () => void positions.set(key, scroller?.scrollTop ?? 0);
  }, [element, key]);
}

interface PageProps {
  readonly title: string;
  /** Before the title, such as a way back. */
  readonly lead?: ReactNode;
  readonly tools?: ReactNode;
  /** `fill` leaves the scrolling to the content. */
  readonly width?: 'wide' | 'narrow' | 'fill';
  readonly children: ReactNode;
}

export function Page({ title, lead, tools, width = 'wide', children }: PageProps): ReactNode {
  const body = useRef<HTMLDivElement>(null);
  useScrollMemory(body, `page ${location.hash.split('?')[0]}`);
  useEffect(() => {
    document.title = `${title} · Continuum`;
    // The keys that scroll work at once, and a screen reader starts at the new screen.
    const taken = document.querySelector('dialog[open]') ?? body.current?.contains(document.activeElement);
    if (!taken) body.current?.focus({ preventScroll: true });
  }, [title]);
  return (
    <>
      <header className="page-head">
        {lead}
        <h1>{title}</h1>
        <div className="page-tools">{tools}</div>
      </header>
      <div ref={body} className={`page-body ${width}`} tabIndex={0} role="region" aria-label={title}>
        {children}
      </div>
    </>
  );
}

interface SectionProps {
  readonly title: string;
  readonly note?: ReactNode;
  readonly tools?: ReactNode;
  readonly children: ReactNode;
}

export function Section({ title, note, tools, children }: SectionProps): ReactNode {
  return (
    <section className="section">
      <div className="section-head">
        <div className="grow">
          <h2>{title}</h2>
          {note && <p className="muted">{note}</p>}
        </div>
        {tools}
      </div>
      {children}
    </section>
  );
}

/** The start of a long list, and a button that shows the rest. */
export function useFold<T>(items: readonly T[], shown: number, noun: string): [readonly T[], ReactNode] {
  const [open, setOpen] = useState(false);
  if (items.length <= shown + 1) return [items, null];
  return [
    open ? items : items.slice(0, shown),
    <Button look="quiet" onClick={() => setOpen(!open)}>
      {open ? 'Show fewer' : `Show all ${items.length} ${noun}`}
    </Button>,
  ];
}
