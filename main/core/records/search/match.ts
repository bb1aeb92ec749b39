import { wordsOf } from '../../../../shared/terms.ts';
import type { CommitRecord } from '../commits/commit.ts';
import type { MemoryState } from '../memories/state.ts';
import { documentOf, splitTitle } from './document.ts';
import type { WideTerm } from './related.ts';
import { preparedStem, prepareStems } from './stems.ts';
import type { Weights } from './weights.ts';

/** How a memory's words meet the query's. Each share is from 0 to 1, and counts a rare word for more. */
export interface Match {
  /** BM25F, in which a stand-in earns part of a word's credit. */
  readonly words: number;
  readonly phrase: number;
  /** The share of the query that the memory has literally. */
  readonly literal: number;
  /** How many words its author wrote. */
  readonly length: number;
}

/** Each field with its usual number of words. */
const FIELDS = [
  ['title', 8],
  ['reason', 30],
  ['message', 25],
  ['notes', 50],
  ['code', 35],
] as const;
const SATURATION = 1.2;
const LENGTH_EFFECT = 0.7;

interface Credit {
  readonly term: number;
  readonly credit: number;
  readonly literal: boolean;
}

function fieldsOf(memory: MemoryState, commit: CommitRecord | undefined): string[][] {
  const { text, message, notes, code } = documentOf(memory, commit);
  // A commit's title is in its message too. A note gets the same second hearing.
  return [...splitTitle(text), memory.source.commit ? message : text, notes, code].map(wordsOf);
}

/** Looks up what a word of a memory earns, and for which terms. Its stem is the key, as all its forms count as one. */
function creditFinder(terms: readonly WideTerm[]): (word: string) => readonly Credit[] | undefined {
  const byStem = new Map<string, Credit[]>();
  terms.forEach(({ stem, standIns }, term) => {
    for (const other of [{ stem, credit: 1 }, ...standIns]) {
      byStem.set(other.stem, [
        ...(byStem.get(other.stem) ?? []),
        { term, credit: other.credit, literal: other.stem === stem },
      ]);
    }
  });
  const open = terms.flatMap(({ word, prefix }, term) =>
    prefix ? { word, credits: [{ term, credit: 0.9, literal: true }] } : [],
  );
  if (open.length === 0) return (word) => byStem.get(preparedStem(word));
  return (word) => byStem.get(preparedStem(word)) ?? open.find((start) => word.startsWith(start.word))?.credits;
}

/** Reads each memory's words and weighs them against the query. */
export function matchAll(
  candidates: readonly { readonly memory: MemoryState; readonly commit?: CommitRecord }[],
  terms: readonly WideTerm[],
  weights: Weights,
): Match[] {
  const documents = candidates.map(({ memory, commit }) => fieldsOf(memory, commit));
  prepareStems(([] as string[]).concat(...documents.flat()));
  const creditsOf = creditFinder(terms);
  const total = terms.reduce((sum, { weight }) => sum + weight, 0);
  const share = (part: (term: number) => number): number =>
    terms.reduce((sum, { weight }, term) => sum + weight * part(term), 0) / total;

  return documents.map((fields) => {
    const frequencies = new Map<Credit, number>();
    const together = new Float32Array(terms.length);
    FIELDS.forEach(([name, usual], field) => {
      const words = weights[name] > 0 ? (fields[field] ?? []) : [];
      const gain = weights[name] / (1 - LENGTH_EFFECT + (LENGTH_EFFECT * words.length) / usual);
      const seen: { at: number; credit: number }[] = [];
      for (let at = 0; at < words.length; at++) {
        const found = creditsOf(words[at] as string);
        if (!found) continue;
        for (const entry of found) {
          const { term, credit } = entry;
          frequencies.set(entry, (frequencies.get(entry) ?? 0) + gain);
          // The next term may follow with a word between, or come just before.
          const [before, after] = [seen[term - 1], seen[term + 1]];
          if (before && before.at < at && at - before.at <= 2)
            together[term] = Math.max(together[term] ?? 0, before.credit * credit);
          if (after?.at === at - 1) together[term + 1] = Math.max(together[term + 1] ?? 0, after.credit * credit);
          seen[term] = { at, credit };
        }
      }
    });
    const earned = new Float32Array(terms.length);
    for (const [{ term, credit }, frequency] of frequencies) {
      earned[term] = Math.max(earned[term] ?? 0, (credit * frequency) / (frequency + SATURATION));
    }
    const literal = new Set([...frequencies.keys()].filter(({ literal }) => literal).map(({ term }) => term));
    const lighter = (term: number): number => Math.min((terms[term - 1]?.weight ?? 0) / (terms[term]?.weight ?? 1), 1);
    return {
      words: share((term) => earned[term] ?? 0),
      phrase: share((term) => (together[term] ?? 0) * lighter(term)),
      literal: share((term) => Number(literal.has(term))),
      length: (fields[1]?.length ?? 0) + (fields[2]?.length ?? 0),
    };
  });
}
