import type { Claim, HistoryEntry, Memory, MemoryDetail } from '../../../../shared/memory.ts';
import { commitUrl } from '../../base/git/remote.ts';
import { eventsOf } from '../../base/log/events.ts';
import type { Store } from '../../base/store/store.ts';
import { parseTitle } from '../../text/title.ts';
import { claimsOf } from '../claims/claims.ts';
import { readCommit } from '../commits/read.ts';
import { readProject } from '../projects/project.ts';
import { describeEvidence, linksOf, presentLink, type StoredLink } from './links.ts';
import { mergedInto } from './own.ts';
import { readMemory, replacedBy } from './read.ts';
import { parseMemoryEvents, type MemoryEvent, type MemoryState, type Placement } from './state.ts';
import { isVerified } from './verified.ts';

/** "Revert PR #4707" does not say what it took out. */
function withWhatWent({ text, title }: MemoryState, claims: readonly Claim[]): string {
  const unnamed = claims.filter(
    ({ how, what }) => how === 'reverted' && title && !title.includes(parseTitle(what).words),
  );
  return unnamed.length > 0 ? `${text} (Took out ${unnamed.map(({ what }) => `"${what}"`).join(', ')}.)` : text;
}

/** A memory as every shell shows it. */
export function present(store: Store, memory: MemoryState): Memory {
  const successor = memory.supersededBy ? readMemory(store, memory.supersededBy) : undefined;
  const claims = claimsOf(store, memory.id);
  return {
    id: memory.id,
    project: readProject(store, memory.project)?.name ?? memory.project,
    kind: memory.kind,
    status: memory.status,
    text: withWhatWent(memory, claims),
    date: memory.date,
    source: memory.source,
    sources: [...memory.sources],
    tags: [...memory.tags],
    confidence: memory.confidence,
    reinforced: memory.sources.length,
    supersededBy: successor?.id ?? memory.supersededBy,
    sentiment: memory.sentiment,
    pinned: memory.pinned,
    title: memory.title,
    reason: memory.reason || undefined,
    claims: claims.length > 0 ? claims : undefined,
    verified: isVerified(store, memory) || undefined,
    alternative: memory.alternative || undefined,
    tradeoff: memory.tradeoff || undefined,
    branch: memory.branch ?? undefined,
    closed: memory.closed ?? undefined,
    successor: successor?.project === memory.project ? { id: successor.id, text: successor.text } : undefined,
  };
}

function placementEntry({ commit, branch, gone, dropped }: Placement): Omit<HistoryEntry, 'time'> {
  if (dropped) return { action: 'abandoned', note: 'No branch has its commit any more.' };
  if (commit) return { action: 'moved', note: `Commit ${commit.slice(0, 8)} now carries the change.` };
  if (gone) return { action: 'stale', note: 'Its lines are no longer on the main line.' };
  if (gone === false || dropped === false) return { action: 'restored', note: 'Its code is back.' };
  return branch ? { action: 'on a branch', note: branch } : { action: 'merged' };
}

const LINK_ACTIONS = { supersedes: 'superseded', reinforces: 'reinforced', rewrites: 'reworded' } as const;

function linkEntries({ type, state, time, older, ...link }: StoredLink, ids: readonly string[]): HistoryEntry[] {
  if (
    state !== 'applied' ||
    !(type in LINK_ACTIONS) ||
    !ids.includes(older) ||
    (type === 'rewrites' && !link.evidence.commit)
  )
    return [];
  const action = LINK_ACTIONS[type as keyof typeof LINK_ACTIONS];
  return [{ time: new Date(time).toISOString(), action, note: describeEvidence(link) }];
}

function historyEntry(event: MemoryEvent): HistoryEntry {
  const time = new Date(event.time).toISOString();
  switch (event.type) {
    case 'memory.changed':
      return { time, action: event.payload.action, note: event.payload.note, by: event.payload.by };
    case 'memory.used':
      return { time, action: event.payload.how, note: event.payload.note, by: event.payload.by };
    case 'memory.placed':
      return { time, ...placementEntry(event.payload) };
    case 'memory.copied':
      return { time, action: 'copied', note: `Commit ${event.payload.commit.slice(0, 8)} carries the same change.` };
    case 'memory.reinforced':
      return { time, action: 'reinforced', note: event.payload.source.commit };
    default:
      return { time, action: 'added' };
  }
}

export function presentDetail(store: Store, memory: MemoryState): MemoryDetail {
  const commit = memory.source.commit ? readCommit(store, memory.project, memory.source.commit) : undefined;
  const remote = readProject(store, memory.project)?.remote ?? null;
  const ids = [memory.id, ...mergedInto(store, memory.id)];
  const replaced = replacedBy(store, memory.id).filter(({ project }) => project === memory.project);
  const links = [...new Map(ids.flatMap((id) => linksOf(store, id)).map((link) => [link.id, link])).values()];
  const history = [
    ...parseMemoryEvents(eventsOf(store, memory.id)).map(historyEntry),
    ...links.flatMap((link) => linkEntries(link, ids)),
  ];
  return {
    ...present(store, memory),
    history: history.sort((a, b) => a.time.localeCompare(b.time)),
    links: links.filter(({ type }) => type !== 'rewrites').map(presentLink),
    replaces: replaced.map((older) => present(store, older)),
    commit: commit
      ? { id: commit.id, author: commit.author, message: commit.message, url: commitUrl(remote, commit.id) }
      : null,
  };
}
