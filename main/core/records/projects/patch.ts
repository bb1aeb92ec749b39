import type { Project } from './project.ts';

/** What the log says of one repository on one computer, with all its worktrees. Paths are only hashed. */
export interface Clone {
  /** Its folder's name. */
  readonly name: string;
  /** The first commit of its main line; null in a shallow clone. */
  readonly base: string | null;
  /** Its remote on a server, and those that it had before. */
  readonly remote: string | null;
  readonly former?: readonly string[];
  /** Where it is, and the folder that it was cloned from if its remote is one. */
  readonly place?: string;
  readonly source?: { readonly place: string; readonly name: string };
  /** It is named after its remote or has pushed to it, so the remote is more than where it began. */
  readonly owns?: boolean;
  /** It has work of its own, and its remote is a starter or an upstream. */
  readonly forked?: boolean;
  /** Clones that the user joined have the same one. */
  readonly bond?: string;
}

/** What `project.described` holds. Roots, clones and `apartFrom` add up; for the other fields the latest wins. */
export interface ProjectPatch extends Partial<Omit<Project, 'id'>> {
  readonly mergedInto?: string;
  /** By key. Null says that a clone has left the project. */
  readonly clones?: Readonly<Record<string, Clone | null>>;
  /** By id. False takes it back, when the repository that was meant has left that project. */
  readonly apartFrom?: Readonly<Record<string, boolean>>;
  readonly splitFrom?: string;
}
