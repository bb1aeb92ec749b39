import type { Source } from '../../../../shared/memory.ts';
import type { Core } from '../../base/core/core.ts';
import { eventsOf } from '../../base/log/events.ts';
import { record } from '../../base/log/record.ts';
import { writeMeta } from '../../base/store/meta.ts';
import type { Store } from '../../base/store/store.ts';
import { FORGOTTEN, withoutWords } from '../../records/commits/commit.ts';
import { allCommits, readCommit, subjectFor } from '../../records/commits/read.ts';
import { holdsForgotten, isAmong, sentenceIds, withoutForgotten, withoutNotes } from '../../records/gate/forgotten.ts';
import { carriersOf, ownMemories, wholeMemory } from '../../records/memories/own.ts';
import { selectMemories } from '../../records/memories/query.ts';
import { isForgotten } from '../../records/memories/read.ts';
import {
  foldMemory,
  parseMemoryEvents,
  type MemoryPatch,
  type MemoryRecord,
  type MemoryState,
} from '../../records/memories/state.ts';
import { recordMemoryEvent } from '../../records/memories/write.ts';
import { canonicalProject } from '../../records/projects/project.ts';

/** Where a memory has left its words. It must be read before the memory's events are erased. */
export interface Traces {
  readonly id: string;
  readonly project: string;
  /** The words of every version of the memory as other records may hold them, longest first. */
  readonly passages: readonly string[];
  readonly commits: readonly string[];
  readonly documents: readonly string[];
  /** If it is a question, the answers, which repeat it. */
  readonly answers: readonly string[];
  /** Its words as a document or a conversation may say them again. */
  readonly sayings: readonly string[];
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
  // An answer, or what was said in a conversation, only points at its commit, and quotes nothing of it.
  const quotes = ({ type }: Source): boolean => type !== 'conversation' && type !== 'manual';
  const sources = versions.flatMap(({ source }) => (source && quotes(source) ? source : []));
  const copies = state && quotes(state.source) ? carriersOf(state) : [];
  // The text of a document's entry also has its headings, which the next revision may keep.
  const sayings = versions.flatMap(({ text = '', source }) => {
    if (source?.type === 'document') return source.quote;
    return source?.type === 'conversation' ? [text, source.quote] : text;
  });
  return {
    id,
    project: events[0]?.project ?? '',
    passages: [...new Set(passages.map((passage) => passage?.trim().replace(/\.$/, '') ?? ''))]
      .filter((passage) => passage.length >= 4)
      .sort((a, b) => b.length - a.length),
    commits: [...new Set([...sources.flatMap(({ commit }) => commit ?? []), ...copies])],
    documents: [...new Set(sources.flatMap(({ type, path }) => (type === 'document' && path) || []))],
    answers: parsed.flatMap(
      ({ type, payload }) => (type === 'memory.changed' && payload.action === 'answered' && payload.note) || [],
    ),
    // What a teammate withdraws must not blank the user's own documents.
    sayings: state?.origin === 'team' ? [] : sayings,
  };
}

function memoriesOfDocuments(store: Store, project: string, paths: readonly string[]): MemoryState[] {
  return paths.flatMap((path) =>
    selectMemories(store, { projects: [canonicalProject(store, project)], source: ['document'], path }).filter(
      ({ source }) => source.path === path,
    ),
  );
}

function scrubSibling(core: Core, sibling: Pick<MemoryState, 'id' | 'project'>, passages: readonly string[]): void {
  const events = parseMemoryEvents(eventsOf(core.store, sibling.id));
  const original = (
    events.findLast((event) => event.type === 'memory.scrubbed') ??
    events.find((event) => event.type === 'memory.added')
  )?.payload;
  if (!original) return;
  const scrub = (text: string): string => passages.reduce((rest, words) => rest.replaceAll(words, FORGOTTEN), text);
  const rest =
    (original.source.type === 'document' && withoutForgotten(core.store, sibling.project, original)) || original;
  const { text, reason, alternative, tradeoff, source } = rest;
  const scrubbed: MemoryRecord = {
    ...rest,
    text: scrub(text),
    reason: reason && scrub(reason),
    alternative: alternative && scrub(alternative),
    tradeoff: tradeoff && scrub(tradeoff),
    source: { ...source, quote: scrub(source.quote) },
  };
  if (JSON.stringify(scrubbed) === JSON.stringify(original)) return;
  recordMemoryEvent(core, sibling, 'memory.scrubbed', scrubbed);
}

/** The commits that wrote a document keep its lines, and their memories may give one as their reason. */
function scrubCommitsOf(core: Core, project: string, path: string, { passages, sayings }: Traces): void {
  const { store } = core;

  const isGone = (note: string): boolean =>
    holdsForgotten(store, project, note) || sayings.some((saying) => isAmong(note, saying) || isAmong(saying, note));
  for (const commit of allCommits(store, project)) {
    const payload =
      commit.files.some((file) => file.path === path || file.from === path) && withoutNotes(commit, isGone);
    if (!payload) continue;
    record(core, { type: 'commit.scrubbed', subject: subjectFor(store, project, payload.id), project, payload });
    for (const sibling of ownMemories(store, project, payload.id)) scrubSibling(core, sibling, passages);
  }
}

/** Erases a forgotten memory's words from its commits' records, the other memories made from them, and all copies. */
export function eraseTraces(core: Core, traces: Traces): void {
  const { store } = core;
  const { id, passages, commits, documents, answers } = traces;
  const project = canonicalProject(store, traces.project);
  for (const commitId of commits) {
    const commit = readCommit(store, project, commitId);
    if (commit && commit.message !== FORGOTTEN) {
      const subject = subjectFor(store, project, commitId);
      record(core, { type: 'commit.scrubbed', subject, project, payload: withoutWords(commit) });
    }
    for (const sibling of ownMemories(store, project, commitId)) scrubSibling(core, sibling, passages);
  }
  // A fact's sentence is also in the entry for its section, in every revision.
  for (const sibling of memoriesOfDocuments(store, project, documents)) scrubSibling(core, sibling, passages);
  for (const path of documents) scrubCommitsOf(core, project, path, traces);
  for (const answer of answers) scrubSibling(core, { id: answer, project }, passages);
  for (const erase of core.wiring.erasers) erase(store, id, passages);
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

/** Buries the ids of a memory's sentences, and returns the facts and revisions of its document that say no more. */
function burySentences(core: Core, { sayings, documents, ...traces }: Traces): MemoryState[] {
  const { store } = core;
  const project = canonicalProject(store, traces.project);
  for (const id of sayings.flatMap((saying) => sentenceIds(project, saying))) {
    if (!isForgotten(store, id)) recordMemoryEvent(core, { id, project }, 'memory.forgotten', {});
  }
  return memoriesOfDocuments(store, project, documents).filter((other) => !withoutForgotten(store, project, other));
}

/** Erases a memory from the tables. Its bytes go at the next `purgeErasedBytes`, which this makes due. */
export function forgetMemory(core: Core, memory: Pick<MemoryState, 'id' | 'project'>): void {
  core.store.write(() => {
    const ids = new Set([memory.id, ...tellingsOf(core.store, memory.id)]);
    const emptied = [...ids].flatMap((id) => burySentences(core, tracesOf(core.store, id)));
    for (const { id } of emptied) ids.add(id);
    const traces = [...ids].map((id) => tracesOf(core.store, id));
    for (const { id, project } of traces) {
      recordMemoryEvent(core, { id, project: project || memory.project }, 'memory.forgotten', {});
    }
    for (const each of traces) eraseTraces(core, each);
  });
}
