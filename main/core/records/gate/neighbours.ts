import type { Source } from '../../../../shared/memory.ts';
import { wordsOf } from '../../../../shared/terms.ts';
import type { Store } from '../../base/store/store.ts';
import { servedIds } from '../../text/echo.ts';
import { namesOf, numbersOf } from '../../text/names.ts';
import { clausesOf, disagreement } from '../../text/opposites.ts';
import { carriesMeaning, isNegated, stemsOf } from '../../text/words.ts';
import { selectMemories } from '../memories/query.ts';
import { memoriesOfCommit, readMemory } from '../memories/read.ts';
import type { MemoryRecord, StoredMemory } from '../memories/state.ts';
import { postings } from '../search/scope.ts';
import type { Candidate } from './candidate.ts';

export interface Neighbours {
  readonly duplicate?: StoredMemory;
  readonly opposite?: { readonly memory: StoredMemory; readonly how: string };
}

const NEIGHBOURS = 20;
const LABEL_WORDS = 4;
const COMPARED_LENGTH = 2_000;
/** A much shorter text that a memory happens to contain is a memory of its own. */
const MIN_COVERAGE = 0.7;

function withAllWords(store: Store, project: string, words: readonly string[]): StoredMemory[] {
  if (words.length === 0) return [];
  const numbers = postings(store, words.map((word) => `"${word}"`).join(' '));
  return selectMemories(store, { projects: [project], numbers }, { limit: NEIGHBOURS });
}

function longest(words: readonly string[], count: number): string[] {
  return [...new Set(words.filter(carriesMeaning))].sort((a, b) => b.length - a.length).slice(0, count);
}

const spelling = (text: string): string =>
  text
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/[.! ]{1,9}$/, '');
/** What must agree however a text is worded: names, numbers, single letters and operators. */
const particulars = (text: string): string[] =>
  [...namesOf(text), ...numbersOf(text), ...(text.match(/(?<= )[A-Z]\b|[<>=!]=?(?= )|-\d/g) ?? [])].map(spelling);

/** It says nothing that the other does not, in the same order. A person's words must be the very same. */
function restates({ text, origin, kind }: MemoryRecord, other: StoredMemory): boolean {
  if (spelling(text) === spelling(other.text)) return origin !== 'user' || kind === other.kind;
  if (origin === 'user' || text.length > COMPARED_LENGTH || isNegated(text) !== isNegated(other.text)) return false;
  const [words, known, theirs] = [stemsOf(text), stemsOf(other.text), particulars(other.text)];
  const matched = known.reduce((count, word) => count + Number(word === words[count]), 0);
  const own = particulars(text);
  if (matched < words.length || own.some((item) => !theirs.includes(item))) return false;
  // A model's proposal is compared with its own commit's memories, where a part of one adds nothing.
  return origin === 'model' || (words.length >= MIN_COVERAGE * known.length && theirs.every((i) => own.includes(i)));
}

/** The same words about other code are another note. */
const isElsewhere = (own: Source, other: Source): boolean =>
  own.type === 'manual' && own.files.length > 0 && (own.files[0] !== other.files[0] || own.anchor !== other.anchor);

/** A line that Continuum served, handed back with its id and labels and nothing more. */
function handedBack(store: Store, project: string, text: string): StoredMemory | undefined {
  return servedIds(text)
    .flatMap((id) => readMemory(store, id) ?? [])
    .find((memory) => {
      const rest = text.replace(memory.text, '').replace(/\([^()]*\)|\[[^[\]]*\]/g, '');
      return memory.project === project && text.includes(memory.text) && stemsOf(rest).length <= LABEL_WORDS;
    });
}

/**
 * The memory that a candidate repeats, or else one that it contradicts. Memories of different commits are left to
 * evolution, and imported and shared ones keep their ids.
 */
export function findNeighbours(store: Store, { project, record, replaces }: Candidate): Neighbours {
  const { origin, text, source } = record;
  if (origin === 'rules' || origin === 'import' || origin === 'team') return {};
  if (source.commit && source.type !== 'conversation') {
    const siblings = origin === 'model' ? memoriesOfCommit(store, project, source.commit) : [];
    return { duplicate: siblings.find((sibling) => restates(record, sibling)) };
  }
  const served = origin === 'agent' && handedBack(store, project, text);
  if (served) return { duplicate: served };
  const stands = (memory: StoredMemory): boolean =>
    memory.status === 'active' && !memory.closed && !replaces?.includes(memory.id);
  // An assistant that repeats a retired memory was most likely served it, and must not bring it back.
  const mayEcho = source.type === 'conversation' && source.author !== 'user';
  const opening = text.slice(0, COMPARED_LENGTH);
  const duplicate = withAllWords(store, project, longest(wordsOf(opening), 32)).find(
    (memory) => (mayEcho || stands(memory)) && restates(record, memory) && !isElsewhere(source, memory.source),
  );
  if (duplicate) return { duplicate };
  const subject = wordsOf(clausesOf(opening)[0] ?? '').filter((word) => !/\d/.test(word));
  for (const memory of withAllWords(store, project, longest(subject, 3)).filter(stands)) {
    // A commit's title says what was done at the time, and a question says nothing.
    const states = [memory.kind, record.kind].every((kind) => kind !== 'change' && kind !== 'question');
    // Headings such as "Why use it?" and "Why not use it?" are two sides of one document.
    const sibling =
      source.type === 'document' && memory.source.type === 'document' && memory.source.path === source.path;
    const how = states && !sibling && disagreement(opening, memory.text.slice(0, COMPARED_LENGTH));
    if (how) return { opposite: { memory, how } };
  }
  return {};
}
