import type { Eraser, Projection } from '../../base/core/wiring.ts';
import { appendEvent, erasePayloads, eventsOf } from '../../base/log/events.ts';
import { readPayload } from '../../base/log/read.ts';
import type { Store } from '../../base/store/store.ts';
import type { CommitRecord } from '../commits/commit.ts';
import { readMemory } from '../memories/read.ts';
import { canonicalProject } from '../projects/project.ts';
import type { ProjectMover } from '../projects/projection.ts';
import type { Candidate, Objection } from './candidate.ts';
import { isAmong } from './forgotten.ts';

/** What `review.raised` holds. */
export type Raised =
  | (Objection & {
      readonly type: 'unsafe' | 'rejected';
      readonly candidates: readonly Pick<Candidate, 'id' | 'record'>[];
      /** The whole record of a held commit, which the log otherwise has without its words. */
      readonly commit?: CommitRecord;
    })
  | (Objection & { readonly type: 'contradiction'; readonly newer: string; readonly older: string });

export type GateItem = Raised & { readonly id: string; readonly project: string };

/** An item is open from `review.raised` until `review.decided`, which erases its words. */
export const reviewProjection: Projection = {
  prefix: 'rv',
  refresh(store, id) {
    const events = eventsOf(store, id);
    const raised = events.filter(({ type }) => type === 'review.raised');
    const decided = events.some(({ type }) => type === 'review.decided');
    if (decided) erasePayloads(store, raised);
    store.sql('DELETE FROM review_items WHERE id = ?').run(id);
    const event = decided ? undefined : raised.find(({ payload }) => payload);
    if (!event?.payload) return;
    const { type } = JSON.parse(event.payload) as Raised;
    store
      .sql('INSERT INTO review_items VALUES (?, ?, ?, ?)')
      .run(id, canonicalProject(store, event.project), type, event.no);
  },
  clear: (store) => store.db.exec('DELETE FROM review_items'),
};

/** The items that wait, newest first. */
export function openItems(store: Store): GateItem[] {
  return store
    .sql<{ id: string; project: string; event: number }>(
      'SELECT id, project, event FROM review_items ORDER BY event DESC',
    )
    .all()
    .flatMap(({ id, project, event }) => {
      const raised = readPayload<Raised>(store, event);
      return raised ? { ...raised, id, project: canonicalProject(store, project) } : [];
    });
}

export function wasAccepted(store: Store, id: string): boolean {
  const decision = eventsOf(store, id).findLast(({ type }) => type === 'review.decided')?.payload;
  return decision ? (JSON.parse(decision) as { accept: boolean }).accept : false;
}

export function declineItem(store: Store, { id, project }: GateItem): void {
  appendEvent(store, Date.now(), { type: 'review.decided', subject: id, project, payload: { accept: false } });
  reviewProjection.refresh(store, id);
}

/** The texts that an item holds. */
export function wordsOfItem(item: GateItem): string[] {
  if (item.type === 'contradiction') return [];
  const proposed = item.candidates.flatMap(({ record }) => [record.text, record.source.quote]);
  return [...proposed, item.commit?.message ?? '', ...(item.commit?.notes ?? [])];
}

/** A rejected proposal of its project may quote an erased memory. A word or two in common is no quotation. */
export const eraseFromReview: Eraser = (store, memoryId, passages) => {
  const project = canonicalProject(store, eventsOf(store, memoryId)[0]?.project ?? '');
  const quotes = (text: string): boolean =>
    passages.some((passage) => isAmong(passage, text) || text.replace(/\.$/, '') === passage);
  const isAbout = (item: GateItem): boolean =>
    item.type === 'contradiction'
      ? [item.older, item.newer].includes(memoryId) && !readMemory(store, memoryId)
      : item.candidates.some(({ id }) => id === memoryId) ||
        (item.project === project && wordsOfItem(item).some(quotes));
  for (const item of openItems(store).filter(isAbout)) declineItem(store, item);
};

export const moveReviewItems: ProjectMover = (store, from, to) => {
  store.sql('UPDATE review_items SET project = ? WHERE project = ?').run(to, from);
};
