import { readdirSync, statSync, watch, type FSWatcher } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';

function subfolders(dir: string, depth: number): string[] {
  try {
    const names = readdirSync(dir, { withFileTypes: true }).filter((entry) => entry.isDirectory());
    return [dir, ...(depth > 0 ? names.flatMap(({ name }) => subfolders(join(dir, name), depth - 1)) : [])];
  } catch {
    return [];
  }
}

/** git replaces a ref by renaming a lock file over it, so it is folders that change. */
function refFolders(commonDir: string): string[] {
  return [
    ...subfolders(commonDir, 0),
    ...subfolders(join(commonDir, 'refs'), 4),
    ...subfolders(join(commonDir, 'reftable'), 0),
    ...subfolders(join(commonDir, 'worktrees'), 1),
  ];
}

/** git deletes `refs/heads/fix/` with its last branch. One made later under that name needs a watcher of its own. */
function identityOf(dir: string): string {
  const stats = statSync(dir, { throwIfNoEntry: false });
  return `${dir} ${stats?.ino} ${stats?.birthtimeMs}`;
}

/** Files that change without moving a ref. An editor's `git status` rewrites the index all day. */
const IRRELEVANT = /\.lock$|^(index|COMMIT_EDITMSG|FETCH_HEAD|ORIG_HEAD|AUTO_MERGE|gc\..*|fsmonitor.*)$/;

export interface RefWatcher {
  /** Compares the folders' times, for what the system did not report: during sleep, or on a network drive. */
  poll(): void;
  close(): void;
}

/** Calls back when a ref may have moved. It is only a hint: the caller compares the tips. */
export function watchRefs(commonDir: string, onChange: () => void): RefWatcher {
  const watchers = new Map<string, FSWatcher>();
  const timeOf = (dir: string): number | undefined => statSync(dir, { throwIfNoEntry: false })?.mtimeMs;
  const times = (): Map<string, number | undefined> => new Map(refFolders(commonDir).map((dir) => [dir, timeOf(dir)]));
  const close = (): void => {
    for (const watcher of watchers.values()) watcher.close();
    watchers.clear();
  };
  const rescan = (): void => {
    const folders = new Map(refFolders(commonDir).map((dir) => [identityOf(dir), dir]));
    for (const [identity, watcher] of watchers) {
      if (folders.has(identity)) continue;
      watcher.close();
      watchers.delete(identity);
    }
    for (const [identity, dir] of [...folders].filter(([known]) => !watchers.has(known))) {
      try {
        const watcher = watch(dir, (_event, name) =>
          IRRELEVANT.test(name ?? '') ? seen.set(dir, timeOf(dir)) : changed(),
        );
        watchers.set(identity, watcher.on('error', close));
      } catch {
        // Out of watches, or the folder just went: polling covers it.
      }
    }
  };
  const changed = (): void => {
    // Or the next poll would report it again, and interrupt the work that it started.
    seen = times();
    rescan();
    onChange();
  };
  let seen = times();
  rescan();
  return {
    poll() {
      if (!isDeepStrictEqual(times(), seen)) changed();
    },
    close,
  };
}
