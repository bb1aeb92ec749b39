import type { HistoryEntry, Memory, MemoryDetail } from '../../../shared/memory.ts';
import { readCommit } from '../commits/commit.ts';
import { commitUrl } from '../git/remote.ts';
import { eventsOf } from '../log/events.ts';
import { readProject } from '../projects/project.ts';
import type { Store } from '../store/store.ts';
import { readMemory, selectMemories } from './read.ts';
import { parseMemoryEvents, type MemoryEvent, type MemoryState } from './state.ts';

/** A memory as every shell shows it. */
export function present(store: Store, memory: MemoryState): Memory {
  const successor = memory.supersededBy ? readMemory(store, memory.supersededBy) : undefined;
  return {
    id: memory.id,
    project: readProject(store, memory.project)?.name ?? memory.project,
    kind: memory.kind,
    status: memory.status,
    text: memory.text,
    date: memory.date,
    source: memory.source,
    sources: [...memory.sources],
    tags: [...memory.tags],
    confidence: memory.confidence,
    reinforced: memory.sources.length,
    supersededBy: memory.supersededBy,
    sentiment: memory.sentiment,
    pinned: memory.pinned,
    reason: memory.reason || undefined,
    alternative: memory.alternative || undefined,
    tradeoff: memory.tradeoff || undefined,
    branch: memory.branch ?? undefined,
    closed: memory.closed ?? undefined,
    successor: successor?.project === memory.project ? { id: successor.id, text: successor.text } : undefined,
  };
}

function historyEntry(event: MemoryEvent): HistoryEntry {
  const time = new Date(event.time).toISOString();
  switch (event.type) {
    case 'memory.changed':
      return { time, action: event.payload.action, note: event.payload.note, by: event.payload.by };
    case 'memory.used':
      return { time, action: event.payload.how, note: event.payload.note, by: event.payload.by };
    case 'memory.reinforced':
      return { time, action: 'reinforced', note: event.payload.source.commit };
    default:
      return { time, action: 'added' };
  }
}

export function presentDetail(store: Store, memory: MemoryState): MemoryDetail {
  const commit = memory.source.commit ? readCommit(store, memory.project, memory.source.commit) : undefined;
  const remote = readProject(store, memory.project)?.remote ?? null;
  const replaced = selectMemories(store, 'WHERE m.superseded_by = ? AND +m.project = ?', memory.id, memory.project);
  return {
    ...present(store, memory),
    history: parseMemoryEvents(eventsOf(store, memory.id)).map(historyEntry),
    replaces: replaced.map((older) => present(store, older)),
    commit: commit
      ? { id: commit.id, author: commit.author, message: commit.message, url: commitUrl(remote, commit.id) }
      : null,
  };
}
