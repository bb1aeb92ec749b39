import { setImmediate as yieldToEvents } from 'node:timers/promises';
import type { Core } from '../../base/core/core.ts';
import type { Place } from '../../base/git/branches.ts';
import { readCommits, type RawCommit } from '../../base/git/history.ts';
import type { Repository } from '../../base/git/repository.ts';
import { giveWayToUser } from '../../base/jobs/courtesy.ts';
import { UNREAD_GLOBS } from '../../text/file-roles.ts';

/** One pass of evolution over one folder. */
export interface Run {
  readonly core: Core;
  /** The project's id. */
  readonly project: string;
  readonly repository: Repository;
  /** The folder's row in `folders`. */
  readonly folder: number;
  /** Where this folder has each commit now. */
  readonly places: ReadonlyMap<string, Place>;
  readonly signal?: AbortSignal;
}

/** Searches and other writers wait this long at most. */
const SLICE_MS = 25;

export async function breathe({ signal }: Run): Promise<void> {
  await yieldToEvents();
  signal?.throwIfAborted();
}

/** Works through a list in short transactions, and lets other work in between them. */
export async function inSlices<T>(run: Run, items: readonly T[], work: (item: T) => void): Promise<void> {
  for (let next = 0; next < items.length; await breathe(run)) {
    const until = performance.now() + SLICE_MS;
    run.core.store.write(() => {
      do work(items[next++] as T);
      while (next < items.length && performance.now() < until);
    });
    if (next < items.length) await giveWayToUser(run.core.store, run.signal);
  }
}

export function unreadGlobs({ core }: Run): string[] {
  return [...core.config.read().ignore, ...UNREAD_GLOBS];
}

export function readPatches(run: Run, commits: readonly string[]): AsyncGenerator<RawCommit> {
  return readCommits(run.repository, commits, { skip: unreadGlobs(run), signal: run.signal });
}
