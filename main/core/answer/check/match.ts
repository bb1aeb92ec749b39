import { clip } from '../../../../shared/format.ts';
import type { StoredMemory } from '../../records/memories/state.ts';

import type { Candidate } from '../../records/search/signals.ts';

export type Conflict = Readonly<{ memory: StoredMemory; why: string }>;

/** A search result's similarity to a step, and its share of the step's words. */
export const closeness = ({ similarity, literal }: Candidate): number => (similarity ?? literal * 0.5) + literal;

/** The cosine of two of a match's texts or words. */
export type Likeness = (a: string, b: string) => number;

/** A way in which a step of a plan may run into a memory. */
export interface Match {
  readonly memory: StoredMemory;
  readonly why: string;
  /** What the model has to read before it can be judged by meaning. */
  readonly texts: readonly string[];
  readonly words: readonly string[];
  /** From 0 up: 1 is enough for a warning. Without a likeness, words alone decide. */
  readonly strength: (likeness?: Likeness) => number;
  /** A last test that may clear it, and costs a query. */
  isCleared?(): boolean;
}

export const inQuotes = (phrase: string): string => `"${clip(phrase.replaceAll('"', ''), 80)}"`;
