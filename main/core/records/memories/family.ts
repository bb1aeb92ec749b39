import { erasePayloads, eventsOf, type SubjectEvent } from '../../base/log/events.ts';
import type { Store } from '../../base/store/store.ts';
import { alternativeIn } from '../../text/choices.ts';
import { canonicalProject } from '../projects/project.ts';
import { linksOf, type StoredLink } from './links.ts';
import {
  baseRecord,
  foldMemory,
  parseMemoryEvents,
  wordsOfChange,
  type MemoryEvent,
  type MemoryState,
} from './state.ts';
import { reaches } from './visibility.ts';
import { reworded } from './wording.ts';

/** One memory by its own events, before any link is applied. */
export interface Member {
  readonly id: string;
  readonly events: readonly MemoryEvent[];
  readonly own: MemoryState | undefined;
  readonly links: readonly StoredLink[];
}

export interface Family {
  readonly members: readonly Member[];
  /** What is shown. */
  readonly shown: ReadonlyMap<string, MemoryState>;
  /** For each of the others, the memory that it is shown as part of. */
  readonly survivors: ReadonlyMap<string, string>;
}

/** The events whose text must no longer exist. */
function toErase(events: readonly SubjectEvent[]): readonly SubjectEvent[] {
  if (events.some(({ type }) => type === 'memory.forgotten')) {
    return events.filter(({ type }) => type !== 'memory.forgotten');
  }
  const outdated = events.filter(({ type }) => type === 'memory.described').slice(0, -1);
  const scrub = events.findLast(({ type }) => type === 'memory.scrubbed');
  if (!scrub) return outdated;
  const isCut = baseRecord(parseMemoryEvents([scrub]))?.cut === true;
  const hasWords = (event: MemoryEvent): boolean =>
    event.type === 'memory.reinforced' ||
    event.type === 'memory.described' ||
    (event.type === 'memory.changed' && wordsOfChange(event.payload).length > 0);
  return events.filter((event) =>
    ['memory.added', 'memory.scrubbed'].includes(event.type)
      ? event !== scrub
      : outdated.includes(event) || (isCut && event.clock < scrub.clock && parseMemoryEvents([event]).some(hasWords)),
  );
}

export function foldOwn(store: Store, id: string): Omit<Member, 'links'> {
  const all = eventsOf(store, id);
  const erased = toErase(all);
  erasePayloads(store, erased);
  const project = canonicalProject(store, all[0]?.project ?? '');
  const events = parseMemoryEvents(all.filter((event) => !erased.includes(event))).map((event) =>
    event.type === 'memory.added' ? { ...event, payload: reworded(store, project, event.payload) } : event,
  );
  const own = foldMemory(id, project, events);
  return { id, events, own };
}

function readMember(store: Store, id: string): Member {
  return { ...foldOwn(store, id), links: linksOf(store, id).filter(({ state }) => state === 'applied') };
}

const merges = ({ type }: StoredLink): boolean => type === 'rewrites' || type === 'reinforces';

/** For each member, the last wording of its memory. Two computers may each have reworded it: then the newest stands. */
function lastWordings(members: ReadonlyMap<string, Member>): Map<string, string> {
  const exists = (id: string): boolean => members.get(id)?.own !== undefined;
  const rewrites = (id: string): StoredLink[] =>
    members.get(id)?.links.filter(({ type, older, newer }) => type === 'rewrites' && exists(older) && exists(newer)) ??
    [];
  const isLast = (id: string): number => Number(!rewrites(id).some(({ older }) => older === id));
  const hasWords = (id: string): number => Number(!members.get(id)?.own?.erased);
  const time = (id: string): number => Date.parse(members.get(id)?.own?.date ?? '');
  const heads = new Map<string, string>();
  for (const id of members.keys()) {
    if (heads.has(id) || !exists(id)) continue;
    const wordings = new Set([id]);
    for (const next of wordings) for (const { older, newer } of rewrites(next)) wordings.add(older).add(newer);
    const [head = id] = [...wordings].sort(
      (a, b) => hasWords(b) - hasWords(a) || isLast(b) - isLast(a) || time(b) - time(a) || (a < b ? -1 : 1),
    );
    for (const wording of wordings) heads.set(wording, head);
  }
  return heads;
}

/** A memory with what people did to its earlier wordings, and with what its links say of it. */
function withLinks(head: Member, own: MemoryState, wordings: readonly Member[]): MemoryState {
  const byPeople = ({ type }: MemoryEvent): boolean => type === 'memory.changed' || type === 'memory.used';
  const inherited = wordings.filter((other) => other !== head).flatMap(({ events }) => events.filter(byPeople));
  const events = inherited.length > 0 ? [...inherited, ...head.events].sort((a, b) => a.time - b.time) : head.events;
  let state = inherited.length > 0 ? (foldMemory(head.id, own.project, events) ?? own) : own;
  const ids = wordings.map(({ id }) => id);
  const links = wordings
    .flatMap((member) => member.links)
    .filter(({ type, older, newer }) => type === 'supersedes' && ids.includes(older) !== ids.includes(newer))
    .sort((a, b) => Number(b.rule === 'stated') - Number(a.rule === 'stated') || (a.id < b.id ? -1 : 1));
  const retiring = links.find(({ older }) => ids.includes(older));
  if (retiring) state = { ...state, status: 'superseded', supersededBy: retiring.newer };
  const rules = links.filter(({ newer }) => ids.includes(newer)).map(({ rule }) => rule);
  const kindIsChosen = events.some((event) => event.type === 'memory.changed' && event.payload.patch.kind);
  if (kindIsChosen || rules.length === 0 || state.source.type !== 'commit') return state;
  // A revert or a removal is itself the record of what was given up. Bringing something back is not.
  if (rules.includes('reapply')) return { ...state, kind: state.reason ? 'decision' : 'change' };
  const givesUp = (rules.includes('revert') || rules.includes('removal')) && !alternativeIn(state.text);
  if (!givesUp || state.kind === 'constraint') return state;
  return { ...state, kind: 'rejected', noise: false };
}

/** The oldest telling of a lesson, with the others as its further sources. */
function consolidate(first: MemoryState, repeats: readonly MemoryState[]): MemoryState {
  const all = [first, ...repeats];
  return {
    ...first,
    status: first.status === 'stale' && first.gone && repeats.some(({ gone }) => !gone) ? 'active' : first.status,
    pinned: all.some(({ pinned }) => pinned),
    tags: [...new Set(all.flatMap(({ tags }) => tags))],
    sources: [...first.sources, ...repeats.flatMap(({ source, sources }) => [source, ...sources])],
    uses: [...first.uses, ...repeats.flatMap(({ date, uses }) => [Date.parse(date), ...uses])],
  };
}

/**
 * A memory with its rewordings and repeats. Merging is worked out from the links each time and never written
 * into a memory, so it can be undone, and comes out the same whatever order the events arrive in.
 */
export function readFamily(store: Store, id: string): Family {
  const members = new Map([[id, readMember(store, id)]]);
  for (const { links } of members.values()) {
    for (const other of links.filter(merges).flatMap(({ older, newer }) => [older, newer])) {
      if (!members.has(other)) members.set(other, readMember(store, other));
    }
  }
  const all = [...members.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
  const survivors = lastWordings(members);
  for (const [member, head] of survivors) {
    const own = members.get(head)?.own;
    if (own && !reaches(own, 'computer')) survivors.delete(member);
  }
  const shown = new Map<string, MemoryState>();
  for (const head of all) {
    if (!head.own || survivors.get(head.id) !== head.id) continue;
    const wordings = all.filter((other) => survivors.get(other.id) === head.id);
    shown.set(head.id, withLinks(head, head.own, wordings));
  }
  // A telling that was reverted or thrown away stands alone, and reinforces nothing.
  const [first, ...repeats] = [...shown.values()]
    .filter(({ status }) => status === 'active' || status === 'stale')
    .sort((a, b) => Date.parse(a.date) - Date.parse(b.date));
  if (first && repeats.length > 0) {
    shown.set(first.id, consolidate(first, repeats));
    for (const repeat of repeats) shown.delete(repeat.id);
    for (const [member, survivor] of survivors) if (!shown.has(survivor)) survivors.set(member, first.id);
  }
  for (const visible of shown.keys()) survivors.delete(visible);
  return { members: all, shown, survivors };
}
