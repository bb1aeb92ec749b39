import type { Core } from '../../base/core/core.ts';
import { derivedId } from '../../base/log/ids.ts';
import { record } from '../../base/log/record.ts';
import { writeMeta } from '../../base/store/meta.ts';
import type { Store } from '../../base/store/store.ts';
import { sentencesOf } from '../../text/sentences.ts';
import type { CommitRecord } from '../commits/commit.ts';
import { commitRow, readCommit } from '../commits/read.ts';
import { foldOwn } from './family.ts';
import { readMemory } from './read.ts';
import { baseRecord, wordsOfChange, type Erased, type MemoryRecord, type MemoryState } from './state.ts';
import { wordCommit, WORDING } from './wording.ts';
import { recordMemoryEvent } from './write.ts';

export type Edit = (text: string) => string;

/** Erased words linger in free pages until the files are rewritten. */
export const makePurgeDue = (store: Store): void => writeMeta(store, 'purge', 'rewrite');

/** Tells an erased memory from the others of its commit, should its words come back. */
export const quoteKey = (quote: string): string => derivedId('k', quote);

/** The words of a memory as other records may hold them, longest first. */
export function passagesOf(versions: readonly Partial<MemoryRecord>[]): string[] {
  const passages = versions.flatMap(({ text, reason, source }) => {
    const paragraphs = source?.quote.split(/\n\s*\n/) ?? [];
    return [text, reason, ...paragraphs, ...paragraphs.map((paragraph) => paragraph.replace(/\s+/g, ' '))];
  });
  return [...new Set(passages.map((passage) => passage?.trim().replace(/\.$/, '') ?? ''))]
    .filter((passage) => passage.length >= 4)
    .sort((a, b) => b.length - a.length);
}

/** Takes a memory's words out of the caches and review items that copied them. */
export function eraseCopies({ store, wiring }: Core, id: string, passages: readonly string[]): void {
  for (const erase of wiring.erasers) erase(store, id, passages);
  makePurgeDue(store);
}

/**
 * Erases the words of a memory whose source no longer says them, or may not be read. Unlike a forgotten memory it keeps
 * its id, links and pin, and the gate fills it again if the source comes back.
 */
export function eraseMemory(core: Core, memory: MemoryState, why: Erased): void {
  const { date, origin, primary, derived, source } = memory;
  const mark = `[${why}]`;
  const blank: MemoryRecord & Pick<MemoryState, 'dropped'> = {
    ...{ kind: 'change', text: mark, tags: [], confidence: 1, sentiment: 'neutral', date, origin, primary, derived },
    source: { type: source.type, commit: source.commit, files: [], quote: mark },
    ...{ wording: WORDING, erased: why, key: quoteKey(source.quote), cut: true },
    ...(why === 'rewritten' && { rewritten: true }),
    // The first release shows the record as it is, and these keep it out of its packets and its teams.
    ...{ noise: true, dropped: true },
  };
  recordMemoryEvent(core, memory, 'memory.scrubbed', blank);
  eraseCopies(core, memory.id, passagesOf([memory]));
}

function edited(store: Store, project: string, original: MemoryRecord, edit: Edit): MemoryRecord {
  const { text, title, reason, alternative, tradeoff, source } = original;
  const quote = edit(source.quote);
  const commit = title !== undefined && quote !== source.quote && readCommit(store, project, source.commit ?? '');
  // The text of a commit's memory may end in the middle of a sentence, so it is made anew.
  if (commit) {
    const { quote: _, ...wording } = wordCommit({ ...commit, message: quote }).wording;
    return { ...original, ...wording, source: { ...source, quote } };
  }
  const [before, after] = [[text, source.quote].join('\n'), [edit(text), quote].join('\n')];
  // These may have been cut from the part that is gone.
  const part = (words: string | undefined): string | undefined =>
    words && (before.includes(words) && !after.includes(edit(words)) ? undefined : edit(words));
  const parts = { title: part(title), reason: part(reason), alternative: part(alternative), tradeoff: part(tradeoff) };
  return { ...original, ...parts, text: edit(text), source: { ...source, quote } };
}

/** Takes some words out of a memory and of the edits that were made to it, and leaves the rest. */
export function scrubMemory(core: Core, id: string, edit: Edit, more: Partial<MemoryRecord> = {}): void {
  const { own, events } = foldOwn(core.store, id);
  const original = baseRecord(events);
  if (!own || !original || own.erased) return;
  const scrubbed = edited(core.store, own.project, original, edit);
  const changes = events.flatMap((event) => (event.type === 'memory.changed' ? event.payload : []));
  const cut = changes.some((change) => wordsOfChange(change).some((words) => edit(words) !== words));
  if (!cut && JSON.stringify(scrubbed) === JSON.stringify(original)) return;
  const shown = readMemory(core.store, id)?.id ?? id;
  recordMemoryEvent(core, own, 'memory.scrubbed', { ...scrubbed, ...more, cut: cut || undefined });
  const last = cut && changes.findLast(({ patch }) => patch.text);
  if (last) {
    const words = Object.entries(last.patch).map(([key, value]) => [
      key,
      typeof value === 'string' ? edit(value) : value,
    ]);
    recordMemoryEvent(core, own, 'memory.changed', {
      ...last,
      patch: { ...Object.fromEntries(words), kind: own.kind },
    });
  }
  const gone = sentencesOf(`${original.text}\n\n${original.source.quote}`).filter((each) => edit(each) !== each);
  eraseCopies(core, shown, gone);
}

/** Replaces a commit's record, which erases the earlier ones. */
export function scrubCommit(core: Core, project: string, commit: CommitRecord): void {
  const subject = commitRow(core.store, project, commit.id)?.subject;
  if (subject) record(core, { type: 'commit.scrubbed', subject, project, payload: commit });
}
