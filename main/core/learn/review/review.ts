import type { ReviewItem, reviewOperations } from '../../../../shared/contract/review.ts';
import { ContinuumError } from '../../../../shared/errors.ts';
import type { Core } from '../../base/core/core.ts';
import type { Handlers } from '../../base/core/handlers.ts';
import { derivedId } from '../../base/log/ids.ts';
import { eventsOfType, hasEvent, readPayload } from '../../base/log/read.ts';
import { record } from '../../base/log/record.ts';
import { subjectFor } from '../../records/commits/read.ts';
import { overrule } from '../../records/gate/gate.ts';
import { openItems, type GateItem } from '../../records/gate/items.ts';
import { itemId } from '../../records/gate/raise.ts';
import { present } from '../../records/memories/present.ts';
import { readMemory } from '../../records/memories/read.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { stateSupersession } from '../../records/memories/supersede.ts';
import { readProject } from '../../records/projects/project.ts';
import { projectScope } from '../../records/projects/resolve.ts';
import { asSentence } from '../../text/sentences.ts';
import { decideLink, pendingLinks, type PendingLink } from '../evolution/pending.ts';

const CHOICES = {
  unsafe: { accept: 'It is safe: keep it', decline: 'Discard it' },
  rejected: { accept: 'Keep it anyway', decline: 'Discard it' },
  contradiction: { accept: 'The newer replaces the older', decline: 'Both hold' },
} as const;

function memoriesOf(core: Core, item: GateItem): StoredMemory[] {
  const ids = item.type === 'contradiction' ? [item.older, item.newer] : item.candidates.map(({ id }) => id);
  return ids.flatMap((id) => readMemory(core.store, id) ?? []);
}

/** Items are similar when they were stopped for the same cause. A decision keeps this, and none of the item's words. */
const sortOf = ({ type, rule, reason }: GateItem): string =>
  derivedId('k', type, rule, type === 'unsafe' ? reason : '');

type Earlier = (item: GateItem) => ReviewItem['earlier'];

function earlierDecisions({ store }: Core): Earlier {
  const decisions = eventsOfType(store, 'review.decided').map(({ no }) =>
    readPayload<{ accept: boolean; sort?: string }>(store, no),
  );
  const bySort = Map.groupBy(decisions, (decision) => decision?.sort);
  return (item) => {
    const similar = bySort.get(sortOf(item));
    const accepted = similar?.filter((decision) => decision?.accept).length ?? 0;
    return similar && { accepted, declined: similar.length - accepted };
  };
}

/** An item as the user sees it. A contradiction ends by itself once either side is retired. */
function describe(core: Core, item: GateItem, earlier: Earlier): ReviewItem[] {
  const { id, type, rule } = item;
  const reason = asSentence(item.reason);
  const memories = memoriesOf(core, item).map((memory) => present(core.store, memory));
  const project = readProject(core.store, item.project)?.name ?? item.project;
  const common = { id, type, rule, reason, project, memories, choices: CHOICES[type], earlier: earlier(item) };
  if (item.type === 'contradiction') {
    const [older, newer] = memories;
    return newer?.status === 'active' && older?.status === 'active' ? [{ ...common, text: newer.text }] : [];
  }
  const proposed = item.candidates[0]?.record;
  const text = item.commit?.message ?? proposed?.text ?? '';
  return [{ ...common, text, kind: proposed?.kind, date: proposed?.date, source: proposed?.source }];
}

function accept(core: Core, item: GateItem): void {
  const { project } = item;
  if (item.type === 'contradiction') {
    const [older, newer] = memoriesOf(core, item);
    if (newer && older) stateSupersession(core, older, newer);
    return;
  }
  if (item.commit) {
    const subject = subjectFor(core.store, project, item.commit.id);
    record(core, { type: 'commit.released', subject, project, payload: item.commit });
  }
  for (const candidate of item.candidates) overrule(core, { ...candidate, project });
}

/** The gate and the links may each notice the same two memories, in either order. */
function itemsOfPair({ memories }: PendingLink): string[] {
  const ids = memories.map(({ id }) => id);
  return [itemId(...ids), itemId(...ids.toReversed())];
}

/** The links about pairs that the gate does not ask about, and that the user has not already judged there. */
function linksToAsk(core: Core, items: readonly GateItem[]): PendingLink[] {
  const raised = (id: string): boolean =>
    items.some((item) => item.id === id) || hasEvent(core.store, id, 'review.decided');
  return pendingLinks(core).filter((link) => !itemsOfPair(link).some(raised));
}

export const reviewHandlers: Handlers<typeof reviewOperations> = {
  review(core, { project, limit }) {
    const projects = projectScope(core, project);
    const items = openItems(core.store).filter((item) => projects?.includes(item.project) ?? true);
    const earlier = earlierDecisions(core);
    const rejected = items.filter(({ type }) => type === 'rejected');
    const links = linksToAsk({ ...core, caller: { name: 'review', readOnly: true, projects } }, items);
    const pending = [
      ...items.filter(({ type }) => type !== 'rejected').flatMap((item) => describe(core, item, earlier)),
      ...links.map((link) => ({ ...link, choices: CHOICES.contradiction })),
    ];
    return {
      pending: pending.slice(0, limit || undefined),
      rejected: rejected.slice(0, limit || undefined).flatMap((item) => describe(core, item, earlier)),
      totals: { pending: pending.length, rejected: rejected.length },
    };
  },

  decide: (core, { id, accept: accepted }) =>
    core.store.write(() => {
      if (id.startsWith('l_')) return { id, accepted, memories: [present(core.store, decideLink(core, id, accepted))] };
      const item = openItems(core.store).find((open) => open.id === id);
      if (!item) {
        throw new ContinuumError(
          'not-found',
          `Nothing with the id "${id}" waits.`,
          '"continuum review" lists what does.',
        );
      }
      if (accepted) accept(core, item);
      // Links about the same pair end by themselves only when one of its memories is retired.
      else for (const link of pendingLinks(core)) if (itemsOfPair(link).includes(id)) decideLink(core, link.id, false);
      record(core, {
        type: 'review.decided',
        subject: id,
        project: item.project,
        payload: { accept: accepted, sort: sortOf(item) },
      });
      return { id, accepted, memories: memoriesOf(core, item).map((memory) => present(core.store, memory)) };
    }),
};
