import type { Source } from '../../../../shared/memory.ts';
import type { Core } from '../../base/core/core.ts';
import { appendEvent, eventsOf, type SubjectEvent } from '../../base/log/events.ts';
import { derivedId } from '../../base/log/ids.ts';
import { hasEvent } from '../../base/log/read.ts';
import { refreshSubjects } from '../../base/log/rebuild.ts';
import { record } from '../../base/log/record.ts';
import { eraseFromEvolution } from '../../learn/evolution/erasers.ts';
import { dropTrace } from '../../learn/evolution/traces.ts';
import { eraseClaims } from '../../records/claims/claims.ts';
import { withoutWords } from '../../records/commits/commit.ts';
import { commitRow, hasCommit, recordOf, subjectFor, type CommitRow } from '../../records/commits/read.ts';
import { HELD } from '../../records/gate/commit.ts';
import { openItems } from '../../records/gate/items.ts';
import { decide, showAsOne } from '../../records/memories/link-events.ts';
import { linkId, linksOf, readLink } from '../../records/memories/links.ts';
import { readOwn } from '../../records/memories/own.ts';
import { unmovedId, wasMoved } from '../../records/memories/read.ts';
import type { MemoryState } from '../../records/memories/state.ts';
import { recordMemoryEvent } from '../../records/memories/write.ts';
import { idUnder } from './ids.ts';

/** What one project gives another. What is `copied` belongs to both, as the history of a common starter does. */
export interface Portion {
  readonly moved: ReadonlySet<string>;
  readonly copied: ReadonlySet<string>;
}

export const NOTHING: Portion = { moved: new Set(), copied: new Set() };

const MOVED = 'Moved to another project.';

function replay(core: Core, events: readonly SubjectEvent[], subject: string, project: string): void {
  for (const { type, payload, time } of events) {
    if (payload) appendEvent(core.store, time, { type, subject, project, payload: JSON.parse(payload) as object });
  }
  refreshSubjects(core, new Set([subject]));
}

/** Takes a commit out of its project. An earlier release keeps the row, so it is left with no words or paths. */
export function retireCommit(core: Core, row: CommitRow): void {
  const { subject, project } = row;
  const commit = recordOf(core.store, row);
  if (!commit) return;
  const blank = { ...withoutWords(commit), author: '', email: '', files: [], dependencies: [], tags: [] };
  record(core, { type: 'commit.scrubbed', subject, project, payload: blank });
  record(core, { type: 'commit.placed', subject, project, payload: { gone: true, branch: null } });
  record(core, { type: 'commit.moved', subject, project, payload: {} });
}

function copyCommit(core: Core, row: CommitRow, to: string): void {
  const { store } = core;
  // One that is held for review is read again, and so asked about again.
  if (hasCommit(store, to, row.id) || recordOf(store, row)?.message === HELD) return;
  replay(core, eventsOf(store, row.subject), subjectFor(store, to, row.id), to);
}

/** Leaves a memory's id behind, without its words, as a part of its copy. Every release follows that. */
function retireMemory(core: Core, memory: MemoryState, copy: string): void {
  const source: Source = { type: 'manual', files: [], quote: '' };
  const { kind, date, confidence, sentiment, origin } = memory;
  const blank = { kind, date, confidence, sentiment, origin, text: MOVED, source, tags: [] };
  recordMemoryEvent(core, memory, 'memory.scrubbed', blank);
  recordMemoryEvent(core, memory, 'memory.moved', {});
  showAsOne(core, memory.project, memory.id, copy);
  for (const erase of [eraseFromEvolution, eraseClaims]) erase(core.store, memory.id, []);
}

/** Links go along where both ends do. One that would join two projects is undone: a fork retires nothing upstream. */
function relink(
  core: Core,
  from: string,
  to: string,
  copies: ReadonlyMap<string, string>,
  moved: Portion['moved'],
): void {
  const { store } = core;
  const links = new Map([...copies.keys()].flatMap((id) => linksOf(store, id)).map((link) => [link.id, link]));
  for (const link of links.values()) {
    const [older, newer] = [copies.get(link.older), copies.get(link.newer)];
    // The id that an earlier move left behind leads on through this one.
    if (wasMoved(store, link.older)) continue;
    const id = older && newer && older !== newer && linkId({ ...link, older, newer });
    if (id && !readLink(store, id)) {
      const events = eventsOf(store, link.id).map((event) =>
        event.type === 'link.proposed' && event.payload
          ? { ...event, payload: JSON.stringify({ ...(JSON.parse(event.payload) as object), older, newer }) }
          : event,
      );
      replay(core, events, id, to);
    }
    if ((moved.has(link.older) || moved.has(link.newer)) && link.state !== 'undone') decide(core, from, link.id, false);
  }
}

/** Whether its lines are gone is for each repository to say. */
export function reopen(core: Core, id: string): void {
  const memory = readOwn(core.store, id);
  if (memory?.gone) recordMemoryEvent(core, memory, 'memory.placed', { gone: false });
}

/**
 * Gives commits and memories to another project, with their edits, pins and links. An event cannot change its project,
 * so each is written again there. Returns the new id of each memory.
 */
export function relocate(
  core: Core,
  from: string,
  to: string,
  commits: Portion,
  memories: Portion,
): Map<string, string> {
  const { store } = core;
  const rowsOf = (ids: Iterable<string>): CommitRow[] => [...ids].flatMap((id) => commitRow(store, from, id) ?? []);
  const copies = new Map<string, string>();
  for (const id of [...memories.copied, ...memories.moved]) {
    copies.set(id, unmovedId(store, idUnder(store, id, to) ?? derivedId('m', to, id)));
  }
  for (const row of rowsOf([...commits.copied, ...commits.moved])) copyCommit(core, row, to);
  for (const [id, copy] of copies) {
    const there = hasEvent(store, copy);
    // A moved memory's uses come through its link, and what reinforced a common one may be either's words.
    const left = memories.moved.has(id) ? 'memory.used' : 'memory.reinforced';
    const events = eventsOf(store, id).filter(({ type }) => (there ? type === 'memory.changed' : type !== left));
    replay(core, events, copy, to);
    if (memories.copied.has(id) && !there) for (const each of [id, copy]) reopen(core, each);
  }
  relink(core, from, to, copies, memories.moved);
  for (const [id, copy] of copies) {
    const memory = memories.moved.has(id) && readOwn(store, id);
    if (memory) retireMemory(core, memory, copy);
  }
  for (const row of rowsOf(commits.moved)) {
    retireCommit(core, row);
    dropTrace(store, from, row.id);
  }
  for (const item of openItems(store)) {
    if (item.project !== from) continue;
    const about =
      item.type === 'contradiction'
        ? memories.moved.has(item.older) || memories.moved.has(item.newer)
        : [item.commit?.id, ...item.candidates.map((each) => each.record.source.commit)].some(
            (id) => id && commits.moved.has(id),
          );
    if (about) record(core, { type: 'review.decided', subject: item.id, project: from, payload: { accept: false } });
  }
  return copies;
}
