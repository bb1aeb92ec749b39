import { logFailure } from '../system/log.ts';
import { describeError } from '../../shared/errors.ts';
import { catchUp } from '../core/api/indexing.ts';
import type { Core } from '../core/base/core/core.ts';
import { listCheckouts, openTracked } from '../core/records/projects/checkouts.ts';
import { watchRefs, type RefWatcher } from './refs.ts';

/** Long enough for git to finish moving its refs, short enough to feel instant. */
const SETTLE_MS = 40;

export interface Folders {
  /** Follows `config.json`. Returns whether any folder waits to be read. */
  refresh(): boolean;
  /** Looks for missed changes, and tries failed folders again. */
  poll(): void;
  /** Reads the waiting folders, the most recently changed first. */
  readWaiting(signal: AbortSignal): Promise<void>;
  /** Why a folder cannot be read, if one cannot. */
  trouble(): string | undefined;
  close(): void;
}

/** Keeps track of which tracked folders have changed since they were read. */
export function watchFolders(core: Core, onChange: () => void): Folders {
  const watchers = new Map<string, RefWatcher | undefined>();
  const failures = new Map<string, string>();
  let waiting: string[] = [];
  let timer: NodeJS.Timeout | undefined;

  const mark = (path: string): void => {
    waiting = [path, ...waiting.filter((other) => other !== path)];
    timer ??= setTimeout(() => {
      timer = undefined;
      onChange();
    }, SETTLE_MS);
  };
  const unwatch = (path: string): void => {
    watchers.get(path)?.close();
    watchers.set(path, undefined);
  };
  // All folders are watched before any is read, so that a commit during a long backfill is seen.
  const watchNew = async (): Promise<void> => {
    for (const path of waiting.filter((folder) => !watchers.get(folder))) {
      const repository = await openTracked(core, path).catch(() => undefined);
      if (!repository || !watchers.has(path)) continue;
      const watcher = watchRefs(repository.commonDir, () => mark(path));
      watchers.set(path, watcher);
    }
  };
  const read = async (path: string, signal: AbortSignal): Promise<void> => {
    const checkout = listCheckouts(core).find((other) => other.path === path);
    try {
      if (checkout) await catchUp(core, checkout, signal);
      failures.delete(path);
    } catch (error) {
      if (signal.aborted) {
        if (!waiting.includes(path)) waiting.push(path);
        return;
      }
      const cause = describeError(error);
      if (failures.get(path) !== cause) {
        logFailure('job reading', error);
        core.notify({ type: 'message', level: 'warning', text: cause });
      }
      failures.set(path, cause);
      unwatch(path);
    }
  };

  return {
    refresh() {
      const tracked = core.config.read().projects.map(({ path }) => path);
      for (const path of [...watchers.keys()].filter((known) => !tracked.includes(known))) {
        unwatch(path);
        watchers.delete(path);
        failures.delete(path);
      }
      for (const path of tracked.filter((folder) => !watchers.has(folder))) {
        watchers.set(path, undefined);
        waiting.unshift(path);
      }
      return waiting.length > 0;
    },
    poll() {
      for (const [path, watcher] of watchers) {
        if (watcher) watcher.poll();
        else if (!waiting.includes(path)) waiting.push(path);
      }
    },
    async readWaiting(signal) {
      await watchNew();
      while (!signal.aborted && waiting.length > 0) await read(waiting.shift() as string, signal);
    },
    trouble: () => [...failures.values()][0],
    close() {
      clearTimeout(timer);
      for (const path of watchers.keys()) unwatch(path);
      watchers.clear();
    },
  };
}
