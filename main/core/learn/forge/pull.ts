import type { Role } from '../../../../shared/memory.ts';

export interface Person {
  readonly login: string;
  readonly role: Role;
  readonly bot: boolean;
}

/** What one person wrote at one time, in Markdown. */
export interface Post {
  readonly id: string;
  readonly author: Person;
  readonly body: string;
  readonly date: string;
  readonly url: string;
}

export interface Thread {
  readonly path: string;
  /** First and last line in the pull request's version of the file. A thread on removed lines has none. */
  readonly lines?: readonly [number, number];
  /** The last of those lines, where the forge gives it. */
  readonly code?: string;
  readonly posts: readonly Post[];
}

export interface Issue {
  readonly number: number;
  readonly title: string;
  readonly opening: Post;
  readonly comments: readonly Post[];
}

export interface PullCommit {
  readonly id: string;
  readonly title: string;
  /** The author date, which a rebase keeps. */
  readonly date: string;
}

/** A pull request that was merged or closed, in the same shape from every forge. */
export interface Pull extends Issue {
  /** As the forge writes it: `#57`, or `!57`. */
  readonly ref: string;
  readonly merged: boolean;
  readonly closedAt: string;
  readonly closedBy?: Person;
  /** The merge, the squash or the last rebased commit; for one that is not merged, the commit that closed it. */
  readonly landing?: string;
  readonly commits: readonly PullCommit[];
  readonly reviews: readonly Post[];
  readonly threads: readonly Thread[];
  readonly issues: readonly Issue[];
}

export interface Listed {
  readonly number: number;
  readonly updated: number;
  /** Changes whenever the list shows a change. */
  readonly stamp: string;
  /** Undefined while it is open. */
  read(): Promise<Pull | undefined>;
}

export interface Page {
  /** The last to change comes first. */
  readonly items: readonly Listed[];
  readonly next?: string;
  readonly total?: number;
  readonly etag?: string;
}

export interface Touched {
  /** The issues and pull requests that changed in ways that the list may not show. */
  readonly numbers: readonly number[];
  /** How many issues and comments there are, by which the next call notices a deletion. */
  readonly census?: number;
  /** After a deletion: the addresses of those that are left. */
  readonly surviving?: ReadonlySet<string>;
}

export interface Forge {
  /** A page is undefined if `etag` still holds. With `glance`, few have changed, so a short page is enough. */
  list(from: { cursor?: string; etag?: string; glance?: boolean }): Promise<Page | undefined>;
  /** Undefined if it was deleted. */
  find(number: number): Promise<Listed | undefined>;
  touched(since: string, census?: number): Promise<Touched>;
  /** The repository's `owner/name` as the forge last gave it. */
  name(): string;
  /** How often all is read again, since no forge reports every deletion. */
  readonly rereadDays: number;
  /** Where nothing shows that a review was edited: for how long after its last change a reviewed one is read each time. */
  readonly watchDays?: number;
}

/** The line that a review comment is on ends its hunk. */
export function lastLineOf(hunk: string | null | undefined): string | undefined {
  const line = hunk?.split('\n').findLast((each) => /^[-+ ]/.test(each));
  return line?.slice(1).trim() || undefined;
}

export function roleOfAssociation(association: string): Role {
  if (['OWNER', 'MEMBER', 'COLLABORATOR'].includes(association)) return 'maintainer';
  return association === 'CONTRIBUTOR' ? 'contributor' : 'outsider';
}

/** Only its author and the project's own people can close a pull request. */
export const closerOf = (author: Person, { login, bot }: Omit<Person, 'role'>): Person =>
  login === author.login ? author : { login, bot, role: 'maintainer' };

export interface Site {
  /** The address of its API. */
  readonly api: string;
  readonly repository: string;
  /** Those who are known to belong to the project, such as by having merged. A reader adds those that it meets. */
  readonly maintainers: Set<string>;
}
