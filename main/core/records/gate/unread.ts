import type { Core } from '../../base/core/core.ts';
import { readJsonMeta, writeMeta } from '../../base/store/meta.ts';
import type { Store } from '../../base/store/store.ts';
import type { CommitRecord } from '../commits/commit.ts';
import { ignoredIn } from '../projects/ignore.ts';

/** The commits of a project that lost what their diffs said, and the `ignore` under which they were last read again. */
export interface Unread {
  readonly commits: readonly string[];
  readonly readUnder?: string;
}

const keyOf = (project: string): string => `unread.${project}`;

export const readUnread = (store: Store, project: string): Unread =>
  readJsonMeta<Unread>(store, keyOf(project)) ?? { commits: [] };

export const saveUnread = (store: Store, project: string, unread: Unread): void =>
  writeMeta(store, keyOf(project), JSON.stringify(unread));

export function readAgain(store: Store, project: string, commits: readonly string[]): void {
  if (commits.length === 0) return;
  saveUnread(store, project, { commits: [...new Set([...readUnread(store, project).commits, ...commits])] });
}

/**
 * A record that was read from a file that is now ignored, without what was. It does not say which file a note or a
 * name came from, so all of them go until the commit is read again.
 */
export function withoutIgnored(core: Core, project: string, commit: CommitRecord): CommitRecord | undefined {
  const isIgnored = ignoredIn(core, project);
  const read = commit.files.filter(({ path, added }) => added !== undefined && isIgnored(path));
  if (read.length === 0) return undefined;
  return {
    ...commit,
    files: commit.files.map((file) => (read.includes(file) ? { ...file, added: undefined, removed: undefined } : file)),
    notes: [],
    identifiers: [],
    imports: commit.imports && [],
    dependencies: commit.dependencies.filter(({ manifest }) => !read.some(({ path }) => path === manifest)),
  };
}
