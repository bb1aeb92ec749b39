import type { Core } from '../../base/core/core.ts';
import { eventsOf } from '../../base/log/events.ts';
import type { Store } from '../../base/store/store.ts';
import { isNative } from '../../learn/evolution/rewritten-words.ts';
import { FORGOTTEN, withoutWords } from '../../records/commits/commit.ts';
import { allCommits, readCommit } from '../../records/commits/read.ts';
import {
  burySentences,
  isAmong,
  lettersOf,
  MIN_LETTERS,
  sentenceKeys,
  withoutForgotten,
  withoutNotes,
  withoutSentences,
} from '../../records/gate/forgotten.ts';
import { discussionOf } from '../../records/memories/discussion.ts';
import { eraseCopies, passagesOf, scrubCommit, scrubMemory } from '../../records/memories/erase.ts';
import { selectLinks } from '../../records/memories/links.ts';
import { carriersOf, ownMemories, wholeMemory } from '../../records/memories/own.ts';
import { partOfFile } from '../../records/memories/passages.ts';
import { selectMemories } from '../../records/memories/query.ts';
import { readShown } from '../../records/memories/read.ts';
import { foldMemory, parseMemoryEvents, type MemoryPatch, type MemoryState } from '../../records/memories/state.ts';
import { reworded, wordCommit } from '../../records/memories/wording.ts';
import { recordMemoryEvent } from '../../records/memories/write.ts';
import { canonicalProject } from '../../records/projects/project.ts';
import { eraseQuotations, scrubQuoting } from './quotations.ts';

/** Where a memory has left its words. It must be read before the memory's events are erased. */
export interface Traces {
  readonly id: string;
  readonly project: string;
  /** When it was said, in milliseconds. */
  readonly time: number;
  /** The words of every version of the memory as other records may hold them, longest first. */
  readonly passages: readonly string[];
  /** The commits whose whole message it is. */
  readonly messages: readonly string[];
  /** The other commits that it rests on: it quotes a part of them, or they are a squash of it. */
  readonly commits: readonly string[];
  readonly documents: readonly string[];
  /** If it is a question, the answers, which repeat it. */
  readonly answers: readonly string[];
  /** Its words as a document, a conversation or a commit may say them again. */
  readonly sayings: readonly string[];
}

function isMessageOf(store: Store, memory: MemoryState, id: string): boolean {
  const commit = memory.primary ? readCommit(store, memory.project, id) : undefined;
  // A squash that only lists its parts is shown with one of them, and says the others too.
  const isEcho = selectLinks(store, { older: memory.id, type: 'rewrites', state: 'applied' }).some(
    ({ evidence }) => evidence.commit === id,
  );
  if (!commit || isEcho) return false;
  return isNative(memory, commit) || wordCommit(commit).wording.quote === memory.source.quote;
}

/** A passage is in no log, but the commits that wrote it keep its lines. */
function tracesOfPassage(passage: MemoryState): Traces {
  const { id, project, text, source } = passage;
  const documents = source.path && passage.passage === partOfFile(source.path) ? [source.path] : [];
  const others = { messages: [], commits: [], answers: [] };
  return {
    id,
    project,
    time: Date.parse(passage.date),
    passages: passagesOf([passage]),
    documents,
    sayings: [text],
    ...others,
  };
}

export function tracesOf(store: Store, id: string): Traces {
  const shown = readShown(store, id);
  if (shown?.passage) return tracesOfPassage(shown);
  const events = eventsOf(store, id);
  const project = canonicalProject(store, events[0]?.project ?? '');
  const parsed = parseMemoryEvents(events).map((event) =>
    event.type === 'memory.added' ? { ...event, payload: reworded(store, project, event.payload) } : event,
  );
  const state = foldMemory(id, project, parsed);
  const versions = parsed.flatMap((event): MemoryPatch[] => {
    if (event.type === 'memory.changed') return [event.payload.patch];
    return 'source' in event.payload ? [event.payload] : [];
  });
  // An answer, or what was said in a conversation, only points at its commit, and quotes nothing of it.
  const carriers = state && !['conversation', 'manual'].includes(state.source.type) ? carriersOf(state) : [];
  const messages = carriers.filter((commit) => state && isMessageOf(store, state, commit));
  // A text may have more than was said: a document's headings, or the place of a comment.
  const sayings = versions.flatMap(({ text = '', source, origin }) => {
    if (source?.type === 'document' || (source?.type === 'commit' && origin === 'rules')) return source.quote;
    return source?.type === 'conversation' ? [text, source.quote] : text;
  });
  return {
    id,
    project,
    time: Date.parse(state?.date ?? '') || 0,
    passages: state?.erased ? [] : passagesOf(versions),
    messages,
    commits: carriers.filter((commit) => !messages.includes(commit)),
    documents: [...new Set(versions.flatMap(({ source }) => (source?.type === 'document' && source.path) || []))],
    answers: parsed.flatMap(
      ({ type, payload }) => (type === 'memory.changed' && payload.action === 'answered' && payload.note) || [],
    ),
    // What a teammate withdraws must not blank the user's own documents.
    sayings: state?.origin === 'team' ? [] : sayings,
  };
}

function memoriesOfDocuments(store: Store, project: string, paths: readonly string[]): MemoryState[] {
  return paths.flatMap((path) =>
    selectMemories(store, { projects: [project], source: ['document'], path }).filter(
      ({ source }) => source.path === path,
    ),
  );
}

/** The commits that wrote a document keep its lines, and their memories may quote one. */
function scrubCommitsOf(core: Core, path: string, { project, sayings }: Traces): void {
  for (const commit of allCommits(core.store, project)) {
    if (!commit.files.some((file) => file.path === path || file.from === path)) continue;
    const rest = withoutNotes(commit, (note) =>
      sayings.some((saying) => isAmong(note, saying) || isAmong(saying, note)),
    );
    if (rest) scrubCommit(core, project, rest);
    scrubQuoting(core, project, commit.id, (text) => withoutSentences(core.store, project, text));
  }
}

/** Erases a forgotten memory's words from its commits' records, the other memories made from them, and all copies. */
export function eraseTraces(core: Core, traces: Traces): void {
  const { store } = core;
  const { id, project, passages, sayings, documents } = traces;
  for (const commit of traces.messages.flatMap((each) => readCommit(store, project, each) ?? [])) {
    if (commit.message !== FORGOTTEN) scrubCommit(core, project, withoutWords(commit));
  }
  const without = (text: string, words: readonly string[]): string =>
    words.reduce((rest, passage) => rest.replaceAll(passage, FORGOTTEN), withoutSentences(store, project, text));
  for (const commitId of traces.commits) {
    const commit = readCommit(store, project, commitId);
    const rest =
      commit &&
      withoutNotes(commit, (note) => sayings.some((saying) => isAmong(note, saying) || isAmong(saying, note)));
    if (rest) scrubCommit(core, project, rest);
    // A title that is too short to be buried is still known by its line in a squash.
    const titles = sayings
      .map((saying) => lettersOf(saying.split('\n', 1)[0] ?? ''))
      .filter((title) => title && title.length < MIN_LETTERS);
    const others = ownMemories(store, project, commitId).map(({ source }) =>
      lettersOf(source.quote.split('\n', 1)[0] ?? ''),
    );
    const isTitle = (line: string): boolean => titles.includes(lettersOf(line)) && !others.includes(lettersOf(line));
    scrubQuoting(core, project, commitId, (text) =>
      without(text, []).replace(/.+/g, (line) => (isTitle(line) ? FORGOTTEN : line)),
    );
  }
  // A fact's sentence is also in the entry for its section, in every revision.
  const sentences = passages.filter((passage) => lettersOf(passage).length >= MIN_LETTERS);
  for (const sibling of memoriesOfDocuments(store, project, documents))
    scrubMemory(core, sibling.id, (text) => without(text, sentences));
  for (const path of documents) scrubCommitsOf(core, path, traces);
  for (const answer of traces.answers) scrubMemory(core, answer, (text) => without(text, passages));
  eraseCopies(core, id, passages);
}

/** A memory, all that is shown as part of it or was said of it on a forge, and what was made from its words: by evolution, or by a model. */
function tellingsOf(store: Store, id: string): string[] {
  const whole = wholeMemory(store, id);
  const made = whole
    .filter(({ primary }) => primary)
    .flatMap((memory) =>
      carriersOf(memory)
        .flatMap((commit) => ownMemories(store, memory.project, commit))
        .filter(
          ({ date, derived, origin, source }) =>
            date === memory.date && (derived || (origin === 'model' && source.type === 'commit' && !source.path)),
        ),
    );
  const discussed = whole.flatMap((memory) => (memory.primary ? discussionOf(store, memory) : []));
  return [id, ...[...whole, ...made, ...discussed].map((memory) => memory.id)];
}

/** What older commits say too, such as the lines of a template, is not this memory's to take. Nor are a squash's parts. */
function ownSentences(store: Store, traces: Traces, all: readonly Traces[]): string[] {
  const { project, time, sayings, messages, commits } = traces;
  let keys = sayings.flatMap(sentenceKeys);
  const spare = (text: string): void => {
    const letters = lettersOf(text);
    keys = keys.filter((key) => !letters.includes(key));
  };
  if (messages.length + commits.length === 0 || keys.length === 0) return keys;
  const going = new Set(all.flatMap((each) => [each.id, ...each.messages]));
  for (const commit of allCommits(store, project)) {
    if (Date.parse(commit.date) < time && !going.has(commit.id) && !commits.includes(commit.id)) spare(commit.message);
  }
  for (const commit of [...messages, ...commits].flatMap((id) => readCommit(store, project, id) ?? [])) {
    for (const part of ownMemories(store, project, commit.id))
      if (part.primary && !going.has(part.id) && !isNative(part, commit)) spare(part.source.quote);
  }
  return keys;
}

/** Erases a memory from the tables. Its bytes go at the next `purgeErasedBytes`, which this makes due. */
export function forgetMemory(core: Core, memory: Pick<MemoryState, 'id' | 'project'>): void {
  const { store } = core;
  store.write(() => {
    const tellings = [...new Set(tellingsOf(store, memory.id))].map((id) => tracesOf(store, id));
    const buried = tellings.flatMap((traces) => {
      const keys = ownSentences(store, traces, tellings);
      burySentences(core, traces.project, keys, traces.time);
      return keys.length > 0 ? traces : [];
    });
    // The facts and revisions of its document that have nothing else to say.
    const emptied = tellings
      .flatMap(({ project, documents }) => memoriesOfDocuments(store, project, documents))
      .filter((other) => !withoutForgotten(store, other.project, other));
    const all = new Map([...emptied.map(({ id }) => tracesOf(store, id)), ...tellings].map((each) => [each.id, each]));
    for (const { id, project } of all.values()) {
      recordMemoryEvent(core, { id, project: project || memory.project }, 'memory.forgotten', {});
    }
    for (const traces of all.values()) eraseTraces(core, traces);
    const [first] = buried.sort((a, b) => a.time - b.time);
    if (first) eraseQuotations(core, first.project, first.time);
  });
}
