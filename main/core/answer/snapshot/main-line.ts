import type { Store } from '../../base/store/store.ts';
import type { CommitRecord } from '../../records/commits/commit.ts';
import { readCommit } from '../../records/commits/read.ts';
import { selectMemories } from '../../records/memories/query.ts';
import { isSource } from '../../text/file-roles.ts';

const DEPTH = 20_000;

/** A project's commits that stand, without merges, the newest first. */
export function mainLine(store: Store, project: string): CommitRecord[] {
  const ids = selectMemories(
    store,
    { projects: [project], status: ['active', 'stale', 'superseded'] },
    { limit: DEPTH },
  ).flatMap(({ primary, branch, source }) => (primary && !branch && source.commit) || []);
  return [...new Set(ids)].flatMap((id) => readCommit(store, project, id) ?? []).filter((c) => c.parents.length < 2);
}

/** A file of code that still exists, under the name that it was given at first. */
export interface Founded {
  readonly path: string;
  /** How many commits have changed it since, under any name. */
  readonly changes: number;
}

/** For each commit, the files that it added and that the project still has. */
export function foundations(commits: readonly CommitRecord[]): Map<string, Founded[]> {
  const changes = new Map<string, number>();
  const founded = new Map<string, Founded[]>();
  for (const { id, files } of commits) {
    for (const { path, status, from } of files) {
      const later = status === 'deleted' ? -Infinity : (changes.get(path) ?? 0);
      // Before it was added or renamed, the name was another file's.
      changes.set(path, status === 'modified' ? later + 1 : -Infinity);
      if (status === 'renamed' && from) changes.set(from, later);
      if (status === 'added' && later >= 0 && isSource(path)) {
        founded.set(id, [...(founded.get(id) ?? []), { path, changes: later }]);
      }
    }
  }
  return founded;
}
