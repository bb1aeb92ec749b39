import { wordsOf } from '../../../../shared/terms.ts';
import { splitFirst } from '../../text/sentences.ts';
import { stem } from '../../text/words.ts';
import type { CommitRecord } from '../commits/commit.ts';
import type { MemoryState } from '../memories/state.ts';
import { documentOf } from './document.ts';
import type { WideTerm } from './related.ts';
import type { Weights } from './weights.ts';

/** How a memory's words meet the query's. Each share is from 0 to 1, and counts a rare word for more. */
export interface Match {
  /** BM25F, in which a stand-in earns part of a word's credit. */
  readonly words: number;

  /** The share of the query that the memory has literally. */
  readonly literal: number;
  /** The share of the query that it has as neighbouring words, in the query's order. */
  readonly phrase: number;
  /** How many words its author wrote. */
  readonly length: number;
}
const SATURATION = 1.2;
const LENGTH_EFFECT = 0.7;

interface Credit {
  readonly term: number;
  readonly credit: number;
  readonly literal: boolean;
}

/** Each field with its usual number of words. */
const FIELDS = [
  ['title', 8],
  ['reason', 30],
  ['message', 25],
  ['notes', 50],
  ['code', 35],
] as const;

function fieldsOf(memory: MemoryState, commit: CommitRecord | undefined): string[][] {
  const { text, message, notes, code } = documentOf(memory, commit);
  // A commit's title is in its message too. A note gets the same second hearing.
  return [...splitFirst(text), memory.source.commit && !memory.passage ? message : text, notes, code].map(wordsOf);
}

const startOf = (word: string): number => ((word.charCodeAt(0) & 0x3fff) << 16) | word.charCodeAt(1);
const NOT_ASCII = 0x3f80ff80;

/** Looks up what a word of a memory earns, and for which terms. Its stem is the key, as all its forms count as one. */
function creditFinder(terms: readonly WideTerm[]): (word: string) => readonly Credit[] | undefined {
  const credits = terms.flatMap((own, term) =>
    [{ stem: own.stem, credit: 1 }, ...own.standIns].map((other) => ({
      ...other,
      term,
      literal: other.stem === own.stem,
    })),
  );
  const byStem = Map.groupBy(credits, (credit) => credit.stem);
  const open = terms.flatMap(({ word, prefix }, term) =>
    prefix ? { word, credits: [{ term, credit: 0.9, literal: true }] } : [],
  );
  // A stem begins as its word does, accents aside, so most words are ruled out before they are stemmed.
  const starts = new Set([...byStem.keys()].map(startOf));
  const mayMatch = (word: string): boolean => starts.has(startOf(word)) || (startOf(word) & NOT_ASCII) !== 0;
  return (word) =>
    (mayMatch(word) ? byStem.get(stem(word)) : undefined) ?? open.find((start) => word.startsWith(start.word))?.credits;
}

/** Reads each memory's words and weighs them against the query. */
export function matchAll(
  candidates: readonly { readonly memory: MemoryState; readonly commit?: CommitRecord }[],
  terms: readonly WideTerm[],
  weights: Weights,
): Match[] {
  const creditsOf = creditFinder(terms);
  const total = terms.reduce((sum, { weight }) => sum + weight, 0);
  const share = (part: (term: number) => number): number =>
    terms.reduce((sum, { weight }, term) => sum + weight * part(term), 0) / total;
  return candidates.map(({ memory, commit }) => {
    const fields = fieldsOf(memory, commit);
    const frequencies = new Map<Credit, number>();
    const paired = new Uint8Array(terms.length);
    FIELDS.forEach(([name, usual], field) => {
      const words = name === 'notes' || name === 'code' ? (weights[name] > 0 ? fields[field] : []) : fields[field];
      const gain = 1 / (1 - LENGTH_EFFECT + (LENGTH_EFFECT * (words?.length ?? 0)) / usual);
      let last = { term: NaN, place: NaN };
      words?.forEach((word, place) => {
        const credits = creditsOf(word);
        if (!credits) return;
        for (const entry of credits) {
          frequencies.set(entry, (frequencies.get(entry) ?? 0) + gain);
          if (!entry.literal) continue;
          if (last.term === entry.term - 1 && place - last.place <= 2) paired[last.term] = paired[entry.term] = 1;
          last = { term: entry.term, place };
        }
      });
    });
    const earned = new Float32Array(terms.length);
    for (const [{ term, credit }, frequency] of frequencies) {
      earned[term] = Math.max(earned[term] ?? 0, (credit * frequency) / (frequency + SATURATION));
    }
    const literal = new Set([...frequencies.keys()].filter(({ literal }) => literal).map(({ term }) => term));
    return {
      words: share((term) => earned[term] ?? 0),
      literal: share((term) => Number(literal.has(term))),
      phrase: share((term) => paired[term] ?? 0),
      length: (fields[1]?.length ?? 0) + (fields[2]?.length ?? 0),
    };
  });
}
