import type { FileChange } from '../../base/git/history.ts';
import { derivedId } from '../../base/log/ids.ts';

export interface DependencyChange {
  readonly name: string;
  readonly change: 'added' | 'removed' | 'updated';
  readonly manifest: string;
  /** It serves tests, docs, examples or the build, and says nothing of the product. */
  readonly dev?: true;
  /** Its versions, where it went back or into another series. */
  readonly from?: string;
  readonly to?: string;
}

export interface CommitFile extends FileChange {
  /** Set where its content or its attributes say otherwise than its name. Empty for no language at all. */
  readonly language?: string;
}

/** What a diff says in words. The diff itself is never stored. */
export interface DiffEvidence {
  /** Added comments, changelog and doc lines, and test names. */
  readonly notes: readonly string[];
  readonly identifiers: readonly string[];
  readonly dependencies: readonly DependencyChange[];
}

/** A commit as the log keeps it, after redaction. It outlives its repository. */
export interface CommitRecord extends DiffEvidence {
  readonly id: string;
  readonly parents: readonly string[];
  /** Name and address after `.mailmap`. */
  readonly author: string;
  readonly email: string;
  /** The author date with its offset. */
  readonly date: string;
  /** Subject, body and trailers. */
  readonly message: string;
  readonly files: readonly CommitFile[];
  /** How many further files the commit touched. */
  readonly moreFiles?: number;
  /** The technologies that its new lines import. */
  readonly imports?: readonly string[];
  /** For earlier releases, which read it from the log. Theirs came partly from wording: use `technologiesOfCommit`. */
  readonly tags: readonly string[];
  readonly noise?: 'bot' | 'release' | 'formatting' | 'merge' | 'trivial';
  /** It has lost something that the commit which replaced it does not have. */
  readonly rewritten?: true;
}

/** What `commit.placed` holds. */
export interface CommitPlace {
  /** It was amended, rebased, squashed or thrown away: no ref reaches it any more. */
  readonly gone: boolean;
  /** Set while it is only on an unmerged branch. */
  readonly branch: string | null;
}

export function commitSubject(project: string, commit: string): string {
  return derivedId('c', project, commit);
}

export const FORGOTTEN = '[forgotten]';
/** Unlike what was forgotten, these words are read again if their commit comes back. */
export const REWRITTEN = '[rewritten]';

/** What stands for each commit of a forgotten project. The first release erases a record only for another. */
export const NO_COMMIT: CommitRecord = {
  ...{ id: '0', parents: [], author: '', email: '', date: '1970-01-01T00:00:00Z', message: FORGOTTEN },
  ...{ files: [], notes: [], identifiers: [], dependencies: [], tags: [] },
};

/** The commit with its counts but none of its words, for when a memory made from it is forgotten. */
export function withoutWords(commit: CommitRecord): CommitRecord {
  return { ...commit, message: FORGOTTEN, notes: [], identifiers: [] };
}

/** What is left of a commit that was replaced. It goes to every remote, so it must say nothing. */
export function asRewritten(commit: CommitRecord): CommitRecord {
  return { ...withoutWords(commit), dependencies: [], message: REWRITTEN, rewritten: true };
}
