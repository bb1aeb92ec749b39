import { useEffect, useEffectEvent, useState } from 'react';
import type { Input, Output } from '../../shared/contract/index.ts';
import type { TimelineItem } from '../../shared/contract/insights.ts';
import { call } from '../api.ts';

export type Filter = Omit<Input<'timeline'>, 'offset' | 'limit'>;
export type Timeline = Output<'timeline'>;

export const PAGE = 60;
const KEPT_PAGES = 30;
const RETRY_MS = 2_000;

interface Page {
  /** The first page as it was when this one was loaded. A newer first page makes this one old. */
  readonly head: Timeline;
  readonly items: readonly TimelineItem[];
}

/**
 * Loads the pages around the rows in view, one at a time, so that a flung scrollbar asks for where it is and not for
 * all that it passed. After a change, an old page stays on screen until its new form has come.
 */
export function usePages(
  filter: Filter,
  head: Timeline,
  first: number,
  last: number,
): (index: number) => TimelineItem | undefined {
  const [pages, setPages] = useState<ReadonlyMap<number, Page>>(new Map());
  const [loading, setLoading] = useState(false);
  const wanted = [first, last, last + PAGE / 2, first - PAGE / 2]
    .filter((index) => index >= PAGE && index < head.total)
    .map((index) => Math.floor(index / PAGE))
    .find((page) => pages.get(page)?.head !== head);

  const load = useEffectEvent(async (page: number) => {
    setLoading(true);
    try {
      const { items } = await call('timeline', { ...filter, offset: page * PAGE, limit: PAGE });
      setPages(
        (kept) =>
          new Map([...[...kept].filter(([other]) => other !== page).slice(-KEPT_PAGES), [page, { head, items }]]),
      );
    } catch {
      // A lasting failure also fails the first page, which reports it.
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    setLoading(false);
  });
  useEffect(() => {
    if (!loading && wanted !== undefined) void load(wanted);
  }, [loading, wanted]);

  return (index) => (index < PAGE ? head : pages.get(Math.floor(index / PAGE)))?.items[index % PAGE];
}
