import { join } from 'node:path';
import type { JournalEntry } from '../../shared/contract/journal.ts';
import type { Question } from '../../shared/contract/questions.ts';
import type { HistoryEntry, Link, Memory } from '../../shared/memory.ts';
import { ROOT } from '../lib/shell.ts';

/** Holds a folder for each release. */
export const RELEASES = join(ROOT, 'testing', 'releases');

/** Where the recorded user lived: the one path that fixtures hold. */
export const NEUTRAL = '/tmp/continuum-fixture';

/** A remote's address names its key and its sync state, so it stays fixed, and git's `insteadOf` says where it is. */
export const REMOTES = 'file:///continuum-remotes/';

export const PASSPHRASE = ['only', 'for', 'fixtures'].join(' ');

/** What a release said of its own data. */
export interface Said {
  readonly memories: readonly Memory[];
  readonly links: readonly Link[];
  readonly journal: readonly JournalEntry[];
  readonly history: Readonly<Record<string, readonly HistoryEntry[]>>;
  /** Ids that a rewrite had taken out of the list, and the id that `show` gave for each. */
  readonly aliases: Readonly<Record<string, string>>;
  /** The fields that the user set, by memory. */
  readonly edits: Readonly<Record<string, Partial<Memory>>>;
  /** Each with a word that nothing else has. */
  readonly forgotten: readonly { readonly id: string; readonly word: string; readonly commit?: string }[];
  readonly answered: Question;
  /** What a newcomer to the team received. */
  readonly team: readonly Memory[];
}
