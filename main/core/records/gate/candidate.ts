import type { MemoryRecord, StoredMemory } from '../memories/state.ts';

/** Something that wants to become a memory. */
export interface Candidate {
  readonly id: string;
  /** The project's id. */
  readonly project: string;
  readonly record: MemoryRecord;
  /** The redacted text that the quote is claimed to come from, where there is one. */
  readonly evidence?: string;
  /** Memories that the caller is about to retire, so that it neither repeats nor contradicts them. */
  readonly replaces?: readonly string[];
}

export type Rule =
  | 'structure'
  | 'evidence'
  | 'specificity'
  | 'sensitivity'
  | 'contradiction'
  | 'safety'
  | 'echo'
  | 'confidence'
  | 'reviewers'
  | 'ignored'
  | 'forgotten';

/** Why a validator stops a candidate. The reason is a clause that can follow "Not saved:". */
export interface Objection {
  readonly rule: Rule;
  readonly reason: string;
}

export type Verdict =
  | { readonly outcome: 'added' }
  /** The memory has the candidate's id, or says the same under another. */
  | { readonly outcome: 'known'; readonly memory: StoredMemory }
  | ({ readonly outcome: 'refused' } & Objection);
