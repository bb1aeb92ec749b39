import type { Store } from '../../base/store/store.ts';
import type { CommitRecord } from '../../records/commits/commit.ts';
import { readCommit } from '../../records/commits/read.ts';
import { selectMemories } from '../../records/memories/query.ts';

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
