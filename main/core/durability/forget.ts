import { commitSubject, FORGOTTEN, readCommit, withoutWords } from '../commits/commit.ts';
import type { Core } from '../core.ts';
import { evolutionErasers } from '../evolution/projections.ts';
import { eventsOf } from '../log/events.ts';
import { record } from '../log/record.ts';
import { carriersOf, ownMemories, wholeMemory } from '../memories/own.ts';
import { selectMemories } from '../memories/read.ts';
import {
  foldMemory,
  parseMemoryEvents,
  type MemoryPatch,
  type MemoryRecord,
  type MemoryState,
} from '../memories/state.ts';
import { recordMemoryEvent } from '../memories/write.ts';
import { canonicalProject } from '../projects/project.ts';
import { servingErasers } from '../serving/erasers.ts';
import { sourceErasers } from '../sources/projections.ts';
import { writeMeta } from '../store/meta.ts';
import type { Store } from '../store/store.ts';

/** Where a memory has left its words. It must be read before the memory's events are erased. */
export interface Traces {
  readonly id: string;
  readonly project: string;
  /** The words of every version of the memory as other records may hold them, longest first. */
  readonly passages: readonly string[];
  readonly commits: readonly string[];
  readonly documents: readonly string[];
}

export function tracesOf(store: Store, id: string): Traces {
  const events = eventsOf(store, id);
  const parsed = parseMemoryEvents(events);
  const state = foldMemory(id, '', parsed);
  const versions = parsed.flatMap((event): MemoryPatch[] => {
    if (event.type === 'memory.changed') return [event.payload.patch];
    return 'source' in event.payload ? [event.payload] : [];
  });
  const passages = versions.flatMap(({ text, reason, source }) => {
    const paragraphs = source?.quote.split(/\n\s*\n/) ?? [];
    return [text, reason, ...paragraphs, ...paragraphs.map((paragraph) => paragraph.replace(/\s+/g, ' '))];
  });
  // What was said in a conversation only points at its commit, and took no words from it.
  const sources = versions.flatMap(({ source }) => (source && source.type !== 'conversation' ? source : []));
  const copies = state && state.source.type !== 'conversation' ? carriersOf(state) : [];
  return {
    id,
    project: events[0]?.project ?? '',
    passages: [...new Set(passages.map((passage) => passage?.trim().replace(/\.$/, '') ?? ''))]
      .filter((passage) => passage.length >= 4)
      .sort((a, b) => b.length - a.length),
    commits: [...new Set([...sources.flatMap(({ commit }) => commit ?? []), ...copies])],
    documents: [...new Set(sources.flatMap(({ type, path }) => (type === 'document' && path) || []))],
  };
}

function scrubSibling(core: Core, sibling: MemoryState, passages: readonly string[]): void {
  const events = parseMemoryEvents(eventsOf(core.store, sibling.id));
  const original = (
    events.findLast((event) => event.type === 'memory.scrubbed') ??
    events.find((event) => event.type === 'memory.added')
  )?.payload;
  if (!original) return;
  const scrub = (text: string): string => passages.reduce((rest, words) => rest.replaceAll(words, FORGOTTEN), text);
  const { text, reason, alternative, tradeoff, source } = original;
  const scrubbed: MemoryRecord = {
    ...original,
    text: scrub(text),
    reason: reason && scrub(reason),
    alternative: alternative && scrub(alternative),
    tradeoff: tradeoff && scrub(tradeoff),
    source: { ...source, quote: scrub(source.quote) },
  };
  if (JSON.stringify(scrubbed) === JSON.stringify(original)) return;
  recordMemoryEvent(core, sibling, 'memory.scrubbed', scrubbed);
}

/** Erases a forgotten memory's words from its commits' records, the other memories made from them, and all copies. */
export function eraseTraces(core: Core, { id, passages, commits, documents, ...traces }: Traces): void {
  const { store } = core;
  const project = canonicalProject(store, traces.project);
  for (const commitId of commits) {
    const commit = readCommit(store, project, commitId);
    if (commit && commit.message !== FORGOTTEN) {
      const subject = commitSubject(project, commitId);
      record(core, { type: 'commit.scrubbed', subject, project, payload: withoutWords(commit) });
    }
    for (const sibling of ownMemories(store, project, commitId)) scrubSibling(core, sibling, passages);
  }
  // A fact's sentence is also in the entry for its section, in every revision.
  const ofDocument = "WHERE m.project = ? AND m.rest ->> '$.source.path' = ? AND m.rest ->> '$.origin' = 'document'";
  for (const path of documents) {
    for (const sibling of selectMemories(store, ofDocument, project, path)) scrubSibling(core, sibling, passages);
  }
  for (const erase of [...evolutionErasers, ...sourceErasers, ...servingErasers]) erase(store, id, passages);
  writeMeta(store, 'purge', 'rewrite');
}

/** A memory, all that is shown as part of it, and what evolution made from its words. */
function tellingsOf(store: Store, id: string): string[] {
  const whole = wholeMemory(store, id);
  const derived = whole
    .filter(({ primary }) => primary)
    .flatMap((memory) => carriersOf(memory).flatMap((commit) => ownMemories(store, memory.project, commit)))
    .filter((sibling) => sibling.derived);
  return [...whole, ...derived].map((memory) => memory.id);
}

/** Erases a memory from the tables. Its bytes go at the next `purgeErasedBytes`, which this makes due. */
export function forgetMemory(core: Core, memory: Pick<MemoryState, 'id' | 'project'>): void {
  core.store.write(() => {
    const ids = new Set([memory.id, ...tellingsOf(core.store, memory.id)]);
    const traces = [...ids].map((id) => tracesOf(core.store, id));
    for (const { id, project } of traces) {
      recordMemoryEvent(core, { id, project: project || memory.project }, 'memory.forgotten', {});
    }
    for (const each of traces) eraseTraces(core, each);
  });
}
