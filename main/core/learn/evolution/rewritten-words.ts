import { wordsOf } from '../../../../shared/terms.ts';
import type { Core } from '../../base/core/core.ts';
import type { Store } from '../../base/store/store.ts';
import { asRewritten, FORGOTTEN, REWRITTEN, type CommitRecord } from '../../records/commits/commit.ts';
import { commitRow, readCommit } from '../../records/commits/read.ts';
import { screenCommit } from '../../records/gate/commit.ts';
import { isAmong } from '../../records/gate/forgotten.ts';
import { admit } from '../../records/gate/gate.ts';
import {
  eraseCopies,
  eraseMemory,
  makePurgeDue,
  passagesOf,
  quoteKey,
  scrubCommit,
  scrubMemory,
  type Edit,
} from '../../records/memories/erase.ts';
import { foldOwn } from '../../records/memories/family.ts';
import { selectLinks } from '../../records/memories/links.ts';
import { carriersOf, ownMemories } from '../../records/memories/own.ts';
import { readMemory } from '../../records/memories/read.ts';
import { baseRecord, type MemoryState } from '../../records/memories/state.ts';
import { wordCommit } from '../../records/memories/wording.ts';
import { changeMemory, recordMemoryEvent } from '../../records/memories/write.ts';
import { parseMessage } from '../../text/message.ts';
import { asSentence, splitSentences } from '../../text/sentences.ts';
import { overlap, termsOf } from '../../text/words.ts';
import type { Extraction } from '../extract/extract.ts';

const PLACEHOLDER = /^(?:redact|remov|censor|hidden|omit|x+$)/;

/** A message for `rebase --autosquash`. It repeats another commit's title, and no reason of its own is lost with it. */
export const isFixup = (message: string): boolean => /^(?:amend! |(?:fixup|squash)! .*\s*$)/.test(message);

/** Whether a text is another with some words taken out or masked. */
export function isCensored(before: string, after: string): boolean {
  const [terms, kept] = [termsOf(before), [...termsOf(after)].filter((term) => !PLACEHOLDER.test(term))];
  return kept.length >= Math.max(3, terms.size / 2) && kept.every((term) => terms.has(term));
}

/** The words of one text that another lacks. */
function lostWords(before: string, after: string): Set<string> {
  const kept = new Set(wordsOf(after));
  return new Set(wordsOf(before).filter((word) => !kept.has(word)));
}

const saysAny = (text: string, words: ReadonlySet<string>): boolean => wordsOf(text).some((word) => words.has(word));

const bySentence =
  (replace: (sentence: string) => string): Edit =>
  (text) =>
    splitSentences(text).reduceRight((rest, { start, end }) => {
      const sentence = text.slice(start, end);
      const lead = sentence.slice(0, sentence.length - sentence.trimStart().length);
      const next = replace(sentence.trim());
      return next === sentence.trim()
        ? rest
        : rest.slice(0, start) + lead + next + rest.slice(start + sentence.trimEnd().length);
    }, text);

/** It was made from this commit's own message or diff, and did not come to it by a squash. */
export function isNative(memory: MemoryState, commit: CommitRecord): boolean {
  const { source, date, primary, erased } = memory;
  if (source.type !== 'commit' || Date.parse(date) !== Date.parse(commit.date)) return false;
  // An interactive rebase gives a squash the date of its first part.
  const isAlone = !primary || erased !== undefined || carriersOf(memory).length === 1;
  return isAlone || source.quote === wordCommit(commit).wording.quote;
}

/** The commits that took a memory's place under other words. */
export function rewordingsOf(store: Store, memory: MemoryState): string[] {
  return selectLinks(store, { older: memory.id, type: 'rewrites', state: 'applied' })
    .flatMap(({ evidence }) => evidence.commit ?? [])
    .filter((commit) => !carriersOf(memory).includes(commit));
}

/** What a person wrote into the old wording goes on to the new, without the sentences that they kept from it. */
function handOnEdit(core: Core, memory: MemoryState, old: CommitRecord, lost: ReadonlySet<string>): () => void {
  const change = foldOwn(core.store, memory.id).events.findLast(
    (event) => event.type === 'memory.changed' && event.payload.patch.text,
  );
  const said = splitSentences(old.message).map(({ text }) => termsOf(text));
  const isOld = (sentence: string): boolean =>
    saysAny(sentence, lost) && said.some((terms) => overlap(termsOf(sentence), terms) >= 0.6);
  const edit = bySentence((sentence) => (isOld(sentence) ? '' : sentence));
  return () => {
    const heir = readMemory(core.store, memory.id);
    if (change?.type !== 'memory.changed' || !heir) return;
    const { action, patch } = change.payload;
    const own =
      action === 'explained' && patch.reason
        ? `${heir.text} ${asSentence(patch.reason)}`
        : edit(patch.text ?? '').trim();
    if (own)
      changeMemory(core, heir, action, { ...patch, text: own, reason: action === 'explained' ? patch.reason : '' });
  };
}

/** A record without the notes, names, files and author that the commit which replaced it no longer has. */
function asFarAs(old: CommitRecord, next: CommitRecord): CommitRecord {
  const paths = new Set(next.files.map(({ path }) => path));
  return {
    ...old,
    author: next.author,
    email: next.email,
    files: old.files.filter(({ path }) => paths.has(path)),
    notes: old.notes.filter((note) => next.notes.includes(note)),
    identifiers: old.identifiers.filter((name) => next.identifiers.includes(name)),
    dependencies: old.dependencies.filter(({ name }) => next.dependencies.some((other) => other.name === name)),
  };
}

/** Erases what a commit said, and the commit that was made in its place does not. */
export function eraseRewritten(core: Core, project: string, oldId: string, nextId: string): void {
  const { store } = core;
  const [old, next] = [readCommit(store, project, oldId), readCommit(store, project, nextId)];
  if (!old || !next || [FORGOTTEN, REWRITTEN].includes(old.message)) return;
  const lost = lostWords(old.message, next.message);
  const rest = asFarAs(old, next);
  const lostNotes = old.notes.filter((note) => !rest.notes.includes(note));
  const isLost = (memory: MemoryState): boolean => {
    const { path, quote } = memory.source;
    if (!path) return saysAny(memory.origin === 'model' ? `${memory.text} ${quote}` : quote, lost);
    if (memory.origin !== 'model') return memory.dropped === true || rewordingsOf(store, memory).length > 0;
    const isFileLost = !next.files.some((file) => file.path === path);
    return isFileLost || lostNotes.some((note) => isAmong(note, quote) || isAmong(quote, note));
  };
  const wordless = new Set(lost.size > 0 ? [oldId] : []);
  for (const memory of ownMemories(store, project, oldId)) {
    if (memory.source.type !== 'commit' || memory.erased) continue;
    if (!isNative(memory, old)) {
      // A squash that quoted one of its parts has lost these words too.
      scrubPart(core, memory, (text) => (isAmong(text, old.message) && saysAny(text, lost) ? REWRITTEN : text));
    } else if (isLost(memory)) {
      const copies = memory.primary ? carriersOf(memory) : [];
      for (const id of copies)
        if (readCommit(store, project, id)?.message.startsWith(memory.source.quote)) wordless.add(id);
      const handOn = handOnEdit(core, memory, old, lost);
      eraseMemory(core, memory, 'rewritten');
      handOn();
    } else if (carriersOf(memory).includes(nextId)) keepUpWith(core, memory, next, lost.size > 0);
  }
  for (const copy of [...wordless].flatMap((id) => (id !== nextId && readCommit(store, project, id)) || [])) {
    scrubCommit(core, project, asRewritten(asFarAs(copy, next)));
  }
  if (lost.size === 0 && JSON.stringify(rest) !== JSON.stringify(old))
    scrubCommit(core, project, { ...rest, rewritten: true });
  // Nearly every amend changes some name in the code, which is not worth rewriting the whole database for.
  if (lost.size > 0) makePurgeDue(store);
  for (const note of lostNotes) eraseCopies(core, quoteKey(note), passagesOf([{ text: note }]));
}

/**
 * A memory that moved to another copy of its commit takes that copy's date and author, and names no file that it lost.
 * One of the first release is worded from its commit's record, so it must be saved before that loses its words.
 */
function keepUpWith(core: Core, memory: MemoryState, commit: CommitRecord, always: boolean): void {
  const original = baseRecord(foldOwn(core.store, memory.id).events);
  if (!original) return;
  const { source } = original;
  const files = source.files.filter((path) => commit.moreFiles || commit.files.some((file) => file.path === path));
  const isSame = original.date === commit.date && source.author === commit.author;
  if (isSame && files.length === source.files.length && !always) return;
  const record = { ...original, date: commit.date, source: { ...source, files, author: commit.author } };
  recordMemoryEvent(core, memory, 'memory.scrubbed', { ...record, cut: undefined });
}

/** Edits the sentences of a memory that a squash carries, and of the commits that it came from. */
function scrubPart(core: Core, memory: MemoryState, replace: (sentence: string) => string): void {
  const edit = bySentence(replace);
  if (edit(memory.source.quote) === memory.source.quote) return;
  for (const commit of carriersOf(memory).flatMap((id) => readCommit(core.store, memory.project, id) ?? [])) {
    if (!memory.primary || !isNative(memory, commit)) continue;
    scrubCommit(core, memory.project, { ...commit, message: edit(commit.message), rewritten: true });
  }
  scrubMemory(core, memory.id, edit, { rewritten: true });
}

/** A squash may drop a reason, or cut one off. But a sentence that it says again with a gap in it was censored. */
export function followEdits(core: Core, part: MemoryState, squash: string): void {
  const { title, body } = parseMessage(readCommit(core.store, part.project, squash)?.message ?? '');
  const said = splitSentences(`${title.replace(/ \(#\d+\)$/, '')}\n\n${body}`).map(({ text }) => ({
    text,
    terms: [...termsOf(text)],
  }));
  scrubPart(core, part, (sentence) => {
    const terms = [...termsOf(sentence)];
    const lost = terms.filter((term) => !said.some((other) => other.terms.includes(term)));
    const censored = said.find((other) => {
      const kept = other.terms.filter((term) => !PLACEHOLDER.test(term));
      const endsAlike = kept.length < other.terms.length || (kept.at(-1) === terms.at(-1) && kept[0] === terms[0]);
      return kept.length >= Math.max(3, terms.length / 2) && endsAlike && kept.every((term) => terms.includes(term));
    });
    return censored && lost.length > 0 ? censored.text : sentence;
  });
}

/** For a commit that no ref reaches any more, here or on another computer, and that was replaced. */
export function eraseIfReplaced(core: Core, project: string, id: string): void {
  const { store } = core;
  const commit = commitRow(store, project, id)?.gone ? readCommit(store, project, id) : undefined;
  const memory = commit && ownMemories(store, project, id).find((each) => each.primary && isNative(each, commit));
  if (!commit || !memory || memory.erased) return;
  if (isFixup(commit.message) && memory.dropped) {
    eraseMemory(core, memory, 'rewritten');
    return scrubCommit(core, project, asRewritten(commit));
  }
  const standing = carriersOf(memory).filter((other) => commitRow(store, project, other)?.gone === 0);
  const copy = standing.find((other) => isNative(memory, readCommit(store, project, other) ?? commit));
  const next = copy ?? rewordingsOf(store, memory).find((other) => readCommit(store, project, other));
  if (next) eraseRewritten(core, project, id, next);
}

/** Gives the erased memories of a commit their words back. Returns the commit as it may be recorded. */
export function refillMemories(core: Core, project: string, { commit, memories }: Extraction): CommitRecord {
  const own = ownMemories(core.store, project, commit.id).filter((memory) => isNative(memory, commit));
  const candidates = memories.flatMap((record) => {
    const same = own.filter(({ primary, key }) => (record.primary ? primary : key === quoteKey(record.source.quote)));
    return same.map(({ id }) => ({ id, project, record }));
  });
  const screened = screenCommit(core, project, { commit, candidates });
  for (const candidate of screened.candidates) admit(core, candidate);
  return screened.commit;
}
