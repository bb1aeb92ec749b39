import { hash } from 'node:crypto';
import { setImmediate as yieldToEvents } from 'node:timers/promises';
import type { Core } from '../../base/core/core.ts';
import { eventsOf } from '../../base/log/events.ts';
import { derivedId } from '../../base/log/ids.ts';
import { deviceId } from '../../base/store/meta.ts';
import type { Store } from '../../base/store/store.ts';
import { admit } from '../../records/gate/gate.ts';
import { decide, showAsOne } from '../../records/memories/link-events.ts';
import { selectLinks } from '../../records/memories/links.ts';
import { selectMemories } from '../../records/memories/query.ts';
import { isForgotten, readMemory, readShown } from '../../records/memories/read.ts';
import { parseMemoryEvents, type StoredMemory } from '../../records/memories/state.ts';
import { changeMemory } from '../../records/memories/write.ts';
import type { ProjectMover } from '../../records/projects/projection.ts';
import { shareIn, stemsOf } from '../../text/words.ts';
import { describeNote } from '../extract/note.ts';
import type { Entry } from './entries.ts';
import type { Document } from './read.ts';

/** The documents of one project in one place: its repository, or the user's notes. */
export interface Shelf {
  readonly project: string;
  readonly documents: readonly Document[];
  readonly holds: (path: string) => boolean;
  /** When a document was last written, given the date of its newest memory. */
  readonly dateOf: (document: Document, newest: number | undefined) => Promise<string>;
  /** Whether a file is not on this computer, with nothing to show that it was deleted. */
  readonly isOnlyAbsent: (path: string) => Promise<boolean>;
  readonly signal?: AbortSignal;
}

const RETIRED = 'retired with its document';

export const entryId = (
  project: string,
  path: string,
  { kind, text, quote }: Pick<Entry, 'kind' | 'text' | 'quote'>,
): string => derivedId('m', project, 'document', path, kind, text, quote.replace(/\s+/g, ' '));
const inForce = ({ adr }: Document): boolean => adr?.standing !== 'superseded' && adr?.standing !== 'deprecated';
const digestOf = (document: Document): string =>
  hash('sha256', JSON.stringify([document.entries, inForce(document), document.successor]));

/** A project's memories from documents, by path. A teammate may have read the same document first. */
export function documentMemories(store: Store, project: string): Map<string | undefined, StoredMemory[]> {
  const memories = selectMemories(store, { projects: [project], source: ['document'] }, { oldestFirst: true });
  const read = memories.filter(({ origin }) => origin === 'document' || origin === 'team');
  return Map.groupBy(read, ({ source }) => source.path);
}

/** What the user or a commit retired stays retired, even though its document still says it. */
function retiredHere(store: Store, { id }: StoredMemory): boolean {
  const changes = parseMemoryEvents(eventsOf(store, id)).flatMap((e) => (e.type === 'memory.changed' ? e.payload : []));
  const last = changes.findLast(({ patch }) => patch.status);
  return last?.action === RETIRED;
}

/** A decision whose record has lost its context stands alone again. */
function partFromContext(core: Core, project: string, id: string, text: string): void {
  if (!readMemory(core.store, id)?.text.startsWith(`${text}\n\n`)) return;
  for (const link of selectLinks(core.store, { older: id, type: 'rewrites', state: 'applied' }))
    decide(core, project, link.id, false);
}

function admitEntries(core: Core, project: string, document: Document, date: string, replaces: string[]): void {
  const { path, via } = document;
  for (const entry of document.entries) {
    const { kind, text, quote, section, confidence } = entry;
    const id = entryId(project, path, entry);
    // An earlier release kept a decision without its context. That memory's id, date, pin and fate carry over.
    const formerId = entry.alone && entryId(project, path, entry.alone);
    if (formerId && isForgotten(core.store, formerId)) continue;
    const shown = formerId ? readShown(core.store, formerId) : undefined;
    const former = shown && !(inForce(document) && retiredHere(core.store, shown)) ? shown : undefined;
    partFromContext(core, project, id, text);
    const source = { type: 'document' as const, files: via === 'notes' ? [] : [path], path, section, quote };
    const record = {
      // What the context names or turns down is not the decision's own.
      ...describeNote(entry.alone?.text ?? text),
      ...entry.parts,
      kind,
      text,
      date: former?.date ?? date,
      source,
      confidence,
      origin: 'document' as const,
    };
    const verdict = admit(core, { id, project, record, replaces });
    if (former && verdict.outcome === 'added') showAsOne(core, project, former.id, id);
    // One that was erased is added again, with the status that it had.
    const stored =
      verdict.outcome === 'added' ? readMemory(core.store, id) : verdict.outcome === 'known' && verdict.memory;
    const known = stored && stored.id === id ? stored : undefined;
    if (known && inForce(document) && retiredHere(core.store, known)) {
      changeMemory(core, known, 'restored', { status: 'active', supersededBy: null }, `${path} says it again`);
    }
  }
}

/** The memory of a revision that is most like an old one, from the same section if that is still there. */
function successorOf(old: StoredMemory, current: readonly StoredMemory[]): StoredMemory | undefined {
  const words = stemsOf(old.text);
  const likeness = ({ text, source }: StoredMemory): number =>
    2 * Number(source.section === old.source.section) + shareIn(words, stemsOf(text)) * shareIn(stemsOf(text), words);
  return current.map((memory) => ({ memory, score: likeness(memory) })).sort((a, b) => b.score - a.score)[0]?.memory;
}

function retire(core: Core, shelf: Shelf, path: string, before: readonly StoredMemory[]): void {
  const find = (wanted: string | undefined): Document | undefined => shelf.documents.find((d) => d.path === wanted);
  const memoriesOf = (document: Document | undefined): StoredMemory[] =>
    document?.entries.flatMap((entry) => readMemory(core.store, entryId(shelf.project, document.path, entry)) ?? []) ??
    [];
  const document = find(path);
  const stated = memoriesOf(document);
  const current = document && inForce(document) ? stated : [];
  const heirs = document?.successor ? memoriesOf(find(document.successor)) : current;
  let note = document?.entries.length ? `${path} was revised` : `${path} is deleted, empty or no longer read`;
  if (document && !inForce(document)) note = `${path} is ${document.adr?.standing}`;
  for (const old of new Map([...before, ...stated].map((memory) => [memory.id, memory])).values()) {
    if (current.some(({ id }) => id === old.id) || readMemory(core.store, old.id)?.id !== old.id) continue;
    if (old.status !== 'active' && !(old.status === 'stale' && document?.successor)) continue;
    const supersededBy = successorOf(old, heirs)?.id ?? null;
    changeMemory(core, old, RETIRED, { status: supersededBy ? 'superseded' : 'stale', supersededBy }, note);
  }
}

/**
 * Makes the memories agree with the documents. Only a path that changed on this computer is touched, so that an
 * older checkout does not keep undoing what a newer one has read.
 */
export async function revise(core: Core, shelf: Shelf): Promise<void> {
  const { store } = core;
  const { project, documents, signal } = shelf;
  const rows = store.sql<{ path: string; digest: string }>('SELECT * FROM documents WHERE project = ?').all(project);
  // A digest is followed by the device that read the file: a restored or copied store has the rows of another.
  const device = deviceId(store);
  const read = new Map(rows.map(({ path, digest }) => [path, digest.split(' ')[0]]));
  const seenHere = new Set(rows.filter(({ digest }) => digest.endsWith(` ${device}`)).map(({ path }) => path));
  const elsewhere = new Set<string>();
  for (const path of new Set([...read.keys(), ...documents.map((d) => d.path)])) {
    if (shelf.holds(path) && !seenHere.has(path) && (await shelf.isOnlyAbsent(path))) elsewhere.add(path);
  }
  const save = (document: Document): void => {
    const digest = `${digestOf(document)} ${device}`;
    store.sql('INSERT OR REPLACE INTO documents VALUES (?, ?, ?)').run(project, document.path, digest);
  };
  const here = documents.filter((d) => !d.unreadable && !elsewhere.has(d.path));
  const changed = here.filter((d) => read.get(d.path) !== digestOf(d));
  const inherited = here.filter((d) => !seenHere.has(d.path) && !changed.includes(d));
  if (inherited.length > 0) store.write(() => inherited.forEach(save));
  const covers = (path: string): boolean =>
    documents.some((d) => d.path === path || (d.unreadable && path.startsWith(`${d.path}/`)));
  const gone = [...read.keys()].filter((path) => shelf.holds(path) && !covers(path) && !elsewhere.has(path));
  if (changed.length + gone.length === 0) return;

  const before = documentMemories(store, project);
  const paths = [...gone, ...changed.map(({ path }) => path)];
  const replaces = paths.flatMap((path) => before.get(path) ?? []).map(({ id }) => id);
  for (const document of changed.filter(({ entries }) => entries.length > 0)) {
    const times = before.get(document.path)?.map(({ date }) => Date.parse(date));
    const date = await shelf.dateOf(document, times && Math.max(...times));
    store.write(() => admitEntries(core, project, document, date, replaces));
    await yieldToEvents();
    signal?.throwIfAborted();
  }
  store.write(() => {
    for (const path of paths) retire(core, shelf, path, before.get(path) ?? []);
    for (const path of gone) store.sql('DELETE FROM documents WHERE project = ? AND path = ?').run(project, path);
    changed.forEach(save);
  });
  core.notify({ type: 'changed' });
}

export function isDocumentRead(store: Store, project: string, path: string): boolean {
  return store.sql('SELECT 1 FROM documents WHERE project = ? AND path = ?').get(project, path) !== undefined;
}

export const moveDocuments: ProjectMover = (store, from, to) => {
  store.sql('UPDATE OR REPLACE documents SET project = ? WHERE project = ?').run(to, from);
};
