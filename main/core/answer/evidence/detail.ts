import { localDate } from '../../../../shared/format.ts';
import type { HistoryEntry, MemoryDetail } from '../../../../shared/memory.ts';
import { commitUrl, leadUrl } from '../../base/git/remote.ts';
import { eventsOf } from '../../base/log/events.ts';
import type { Store } from '../../base/store/store.ts';
import { readCommit } from '../../records/commits/read.ts';
import { carrying, discussionOf } from '../../records/memories/discussion.ts';
import { describeEvidence, linksOf, presentLink, type StoredLink } from '../../records/memories/links.ts';
import { mergedInto } from '../../records/memories/own.ts';
import { present } from '../../records/memories/present.ts';
import { replacedBy } from '../../records/memories/read.ts';
import { parseMemoryEvents, type MemoryEvent, type MemoryState, type Placement } from '../../records/memories/state.ts';
import { readProject } from '../../records/projects/project.ts';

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
  return [{ time: localDate(time), action, note: describeEvidence(link) }];
}

function historyEntry(event: MemoryEvent): HistoryEntry {
  const time = localDate(event.time);
  switch (event.type) {
    case 'memory.changed':
      return { time, action: event.payload.action, note: event.payload.note, by: event.payload.by };
    case 'memory.used':
      return { time, action: event.payload.how, note: event.payload.note, by: event.payload.by };
    case 'memory.placed':
      return { time, ...placementEntry(event.payload) };
    case 'memory.described':
      return { time, action: 'read from the diff' };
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
    ...parseMemoryEvents(eventsOf(store, memory.id))
      .filter(({ type }) => type !== 'memory.erased')
      .map(historyEntry),
    ...links.flatMap((link) => linkEntries(link, ids)),
  ];
  const shown = present(store, carrying(memory, discussionOf(store, memory)));
  const isOfCommit = memory.source.type === 'commit' && !memory.source.path;
  return {
    ...shown,
    message: (isOfCommit && commit?.message) || memory.source.quote,
    pages: (shown.leads ?? []).flatMap((lead) => {
      const url = leadUrl(remote, lead);
      return url ? { lead, url } : [];
    }),
    files: commit?.files.map(({ path }) => path) ?? memory.source.files,
    moreFiles: commit?.moreFiles ?? 0,
    history: history.sort((a, b) => Date.parse(a.time) - Date.parse(b.time)),
    links: links.filter(({ type }) => type !== 'rewrites').map(presentLink),
    replaces: replaced.map((older) => present(store, older)),
    commit: commit
      ? { id: commit.id, author: commit.author, message: commit.message, url: commitUrl(remote, commit.id) }
      : null,
  };
}
