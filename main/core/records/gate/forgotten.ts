import { derivedId } from '../../base/log/ids.ts';
import type { Store } from '../../base/store/store.ts';
import { FORGOTTEN, type CommitRecord } from '../commits/commit.ts';
import { isForgotten } from '../memories/read.ts';
import type { MemoryRecord } from '../memories/state.ts';
import { lineageOf } from '../projects/clones.ts';

/** What stands between two sentences, clauses or items of a list. It is captured, so that a text can be put together again. */
const BREAK = /((?<=[.!?;:])\s+|\n[ \t]*(?=[\n*+-])|(?<=[。！？]))/;
/** Shorter words, such as "See below", are said in too many places to be anyone's secret. */
const MIN_LETTERS = 16;

/** A sentence however it is wrapped, linked or marked up. */
function letters(sentence: string): string | undefined {
  const bare = sentence.replace(/\]\([^()]{0,500}\)/g, '').replace(/[^\p{L}\p{N}]/gu, '');
  return bare.length >= MIN_LETTERS ? bare.toLowerCase() : undefined;
}

/**
 * An id for each sentence of a text. `forget` buries these like a memory's own, so they sync and outlive a restore:
 * a revised document or a longer conversation says the same words again, but under a new id.
 */
export function sentenceIds(project: string, text: string): string[] {
  return text.split(BREAK).flatMap((sentence) => {
    const key = letters(sentence);
    return key ? derivedId('m', project, 'sentence', key) : [];
  });
}

export function holdsForgotten(store: Store, project: string, text: string): boolean {
  return lineageOf(store, project).some((home) => sentenceIds(home, text).some((id) => isForgotten(store, id)));
}

/** Whether some words, which may be a part of a sentence, are among others. */
export function isAmong(words: string, others: string): boolean {
  const key = letters(words);
  return key !== undefined && letters(others)?.includes(key) === true;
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
  const scrub = (text: string): string =>
    text
      .split(BREAK)
      .map((sentence) => (holdsForgotten(store, project, sentence) ? `${FORGOTTEN}.` : sentence))
      .join('');
  const [text, quote] = [scrub(record.text), scrub(record.source.quote)];
  if (text === record.text && quote === record.source.quote) return record;
  if (record.source.type !== 'document' || sentenceIds(project, quote).length === 0) return undefined;
  // These were cut from the text, perhaps from the part that is gone.
  const kept = (part: string | undefined): string | undefined => (part && text.includes(part) ? part : undefined);
  const parts = { reason: kept(record.reason), alternative: kept(record.alternative), tradeoff: kept(record.tradeoff) };
  return { ...record, ...parts, text, source: { ...record.source, quote } };
}
