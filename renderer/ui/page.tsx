import { useEffect, useLayoutEffect, useRef, type ReactNode, type RefObject } from 'react';
import { keep, recall, useKept } from '../data/kept.ts';
import { thisScreen } from '../data/route.ts';
import { Button } from './button.tsx';

/** Puts a scrolling element back where the user left it under this key, as soon as its content is long enough. */
export function useScrollMemory(element: RefObject<HTMLElement | null>, key: string): void {
  useLayoutEffect(() => {
    const scroller = element.current;
    if (!scroller) return;
    const top = recall<number>(`scroll ${key}`) ?? 0;
    let restoring = true;
    const settle = (): void => {
      restoring = false;
      growth.disconnect();
    };
    const restore = (): void => {
      scroller.scrollTo({ top });
      if (scroller.scrollTop >= top - 1) settle();
    };
    const growth = new MutationObserver(restore);
    growth.observe(scroller, { childList: true, subtree: true });
    restore();
    // A dialog has no size until it opens, which is after this.
    if (restoring) queueMicrotask(() => restoring && restore());
    const listening = new AbortController();
    // The content may never be as long again, so the user's own move ends the wait.
    for (const type of ['wheel', 'keydown', 'pointerdown'])
      scroller.addEventListener(type, settle, { signal: listening.signal, passive: true });
    scroller.addEventListener('scroll', () => restoring || keep(`scroll ${key}`, scroller.scrollTop), listening);
    return () => {
      settle();
      listening.abort();
    };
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
  useScrollMemory(body, thisScreen());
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

/** The start of a long list, and a button that shows the rest. `name` tells two lists of one noun apart. */
export function useFold<T>(items: readonly T[], shown: number, noun: string, name = noun): [readonly T[], ReactNode] {
  const key = `fold ${thisScreen()} ${name}`;
  const open = useKept<boolean>(key);
  if (items.length <= shown + 1) return [items, null];
  return [
    open ? items : items.slice(0, shown),
    <Button look="quiet" onClick={() => keep(key, !open)}>
      {open ? 'Show fewer' : `Show all ${items.length} ${noun}`}
    </Button>,
  ];
}
