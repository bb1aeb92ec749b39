import { crc32 } from 'node:zlib';
import type { Core } from '../../base/core/core.ts';
import { eventsOf } from '../../base/log/events.ts';
import { derivedId } from '../../base/log/ids.ts';
import { hasErased, lastEventOfSubject } from '../../base/log/read.ts';
import { record } from '../../base/log/record.ts';
import type { Store } from '../../base/store/store.ts';
import { FORGOTTEN, type CommitRecord } from '../commits/commit.ts';
import { isForgotten } from '../memories/read.ts';
import type { MemoryRecord } from '../memories/state.ts';
import { recordMemoryEvent } from '../memories/write.ts';
import { lineageOf } from '../projects/clones.ts';
import { unforgottenId } from '../projects/project.ts';

/** What stands between two sentences, clauses or items of a list. It is captured, so that a text can be put together again. */
const BREAK = /((?<=[.!?;:])\s+|\n[ \t]*(?=[\n*+-])|(?<=[。！？]))/;
const LINK_TARGET = /\]\([^()]{0,500}\)/g;
/** Shorter words, such as "See below", are said in too many places to be anyone's secret. */
export const MIN_LETTERS = 16;
/** A title of fewer letters, such as "Update dependencies", is written again without being quoted. */
const COMMON_TITLE = 24;

/** A text however it is wrapped, linked or marked up. */
export function lettersOf(text: string): string {
  return text
    .replace(LINK_TARGET, '')
    .replace(/[^\p{L}\p{N}]/gu, '')
    .toLowerCase();
}

/** The letters of each sentence that is long enough to be told from others. */
export function sentenceKeys(text: string): string[] {
  return text
    .split(BREAK)
    .map(lettersOf)
    .filter((key) => key.length >= MIN_LETTERS);
}

const sentenceId = (project: string, key: string): string => derivedId('m', project, 'sentence', key);

/** Too little to give a sentence away, and enough to find where a text may quote it. */
export interface Outline {
  /** 16 bits of a checksum of its first letters. */
  readonly start: number;
  readonly letters: number;
  /** When it was said, in milliseconds. */
  readonly since: number;
}

export const OUTLINES = derivedId('s', 'forgotten sentences');
const startOf = (letters: string): number => crc32(letters.slice(0, MIN_LETTERS)) & 0xffff;

type Outlines = ReadonlyMap<number, readonly (Outline & { readonly project: string })[]>;
const known = new WeakMap<Store, { readonly last: string; readonly outlines: Outlines }>();

export function readOutlines(store: Store): Outlines {
  const last = lastEventOfSubject(store, OUTLINES);
  const cached = known.get(store);
  if (cached?.last === last) return cached.outlines;
  const all = eventsOf(store, OUTLINES).flatMap(({ project, payload }) =>
    ((JSON.parse(payload ?? '{}') as { outlines?: Outline[] }).outlines ?? []).map((each) => ({ ...each, project })),
  );
  const outlines = Map.groupBy(all, ({ start }) => start);
  known.set(store, { last, outlines });
  return outlines;
}

export function recordOutlines(core: Core, project: string, outlines: readonly Outline[]): void {
  if (outlines.length > 0)
    record(core, { type: 'sentences.buried', subject: OUTLINES, project, payload: { outlines } });
}

/**
 * Buries an id for each sentence like a memory's own, so that they sync and outlive a restore: a revised document, a
 * longer conversation or a later commit says the same words again, but under a new id.
 */
export function burySentences(core: Core, project: string, keys: readonly string[], since: number): void {
  const fresh = [...new Set(keys)].filter((key) => !isForgotten(core.store, sentenceId(project, key)));
  for (const key of fresh) recordMemoryEvent(core, { id: sentenceId(project, key), project }, 'memory.forgotten', {});
  const outlines = fresh.map((key) => ({ start: startOf(key), letters: key.length, since }));
  recordOutlines(core, project, outlines);
}

/** A text without the forgotten sentences that it quotes anywhere. One from `time` can quote only what is older. */
export function withoutQuoted(store: Store, project: string, text: string, time = Infinity): string {
  const outlines = readOutlines(store);
  if (outlines.size === 0) return text;
  const words = [...text.replace(LINK_TARGET, (target) => ' '.repeat(target.length)).matchAll(/[\p{L}\p{N}]+/gu)];
  const ends = new Map<number, number>();
  let letters = '';
  const starts = words.map(({ 0: word, index }) => {
    const at = letters.length;
    ends.set((letters += word.toLowerCase()).length, index + word.length);
    return { at, index };
  });
  let [rest, done] = ['', 0];
  for (const { at, index } of starts) {
    if (index < done) continue;
    const found = outlines
      .get(startOf(letters.slice(at, at + MIN_LETTERS)))
      ?.find(
        (outline) =>
          outline.since <= time &&
          ends.has(at + outline.letters) &&
          isForgotten(store, sentenceId(outline.project, letters.slice(at, at + outline.letters))) &&
          lineageOf(store, project).includes(unforgottenId(store, outline.project)),
      );
    if (!found) continue;
    rest += text.slice(done, index) + FORGOTTEN;
    done = ends.get(at + found.letters) as number;
  }
  return rest + text.slice(done);
}

/** The same, but also without those that the first release buried, which have no outline. */
export function withoutSentences(store: Store, project: string, text: string): string {
  const rest = withoutQuoted(store, project, text);
  if (readOutlines(store).size === 0 && !hasErased(store, 'memory.added')) return rest;
  const homes = lineageOf(store, project);
  const isGone = (sentence: string): boolean =>
    sentenceKeys(sentence).some((key) => homes.some((home) => isForgotten(store, sentenceId(home, key))));
  return rest
    .split(BREAK)
    .map((sentence) => (isGone(sentence) ? `${FORGOTTEN}.` : sentence))
    .join('');
}

export const holdsForgotten = (store: Store, project: string, text: string): boolean =>
  withoutSentences(store, project, text) !== text;

/** Applies an edit to a commit's message, and spares a title that anyone may write again. */
export function sparingTitle(message: string, edit: (text: string) => string): string {
  const [title = ''] = message.split('\n', 1);
  return lettersOf(title).length < COMMON_TITLE ? title + edit(message.slice(title.length)) : edit(message);
}

/** Whether nothing is left of a text but the marks of what was forgotten, and what git puts around a quotation. */
export const isAllForgotten = (text: string): boolean =>
  text.includes(FORGOTTEN) && /^(?:fixup|squash|amend)?$/.test(lettersOf(text.replaceAll(FORGOTTEN, '')));

/** Whether some words, which may be a part of a sentence, are among others. */
export function isAmong(words: string, others: string): boolean {
  const key = lettersOf(words);
  return key.length >= MIN_LETTERS && lettersOf(others).includes(key);
}

/** A commit's record keeps the lines that it added to a document. Returns it without some of them, if it has any. */
export function withoutNotes(commit: CommitRecord, isGone: (note: string) => boolean): CommitRecord | undefined {
  const gone = commit.notes.filter(isGone);
  if (gone.length === 0) return undefined;
  const identifiers = commit.identifiers.filter((name) => !gone.some((note) => note.includes(name)));
  return { ...commit, notes: commit.notes.filter((note) => !gone.includes(note)), identifiers };
}

/** A record without the sentences that were forgotten, or nothing if they are all that it has to say. */
export function withoutForgotten(store: Store, project: string, record: MemoryRecord): MemoryRecord | undefined {
  const scrub = (text: string): string => withoutSentences(store, project, text);
  const [text, quote] = [scrub(record.text), scrub(record.source.quote)];
  if (text === record.text && quote === record.source.quote) return record;
  const isDivisible = record.source.type === 'document' || record.primary;
  if (!isDivisible || sentenceKeys(quote.replaceAll(FORGOTTEN, '')).length === 0) return undefined;
  // These were cut from the text, perhaps from the part that is gone.
  const kept = (part: string | undefined): string | undefined =>
    part && lettersOf(text + quote).includes(lettersOf(scrub(part))) ? scrub(part) : undefined;
  const parts = { reason: kept(record.reason), alternative: kept(record.alternative), tradeoff: kept(record.tradeoff) };
  return { ...record, ...parts, text, source: { ...record.source, quote } };
}
