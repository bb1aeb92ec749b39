import type { Core } from '../../base/core/core.ts';
import { logProblems } from '../../base/log/verify.ts';
import { KEEP_SAFETY_COPIES, listCheckpoints, pruneCheckpoints } from '../../base/store/checkpoint-files.ts';

/** For just after a migration, when the log is the one that the newest of them holds. */
export function dropOldMigrationCheckpoints({ store, paths }: Core): void {
  const count = listCheckpoints(paths.home).filter(({ reason }) => reason === 'migration').length;
  if (count > KEEP_SAFETY_COPIES && logProblems(store).length === 0) {
    pruneCheckpoints(paths.home, 'migration', KEEP_SAFETY_COPIES);
  }
}
