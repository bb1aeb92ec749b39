import type { Core } from '../../base/core/core.ts';
import { ownEmails } from '../../learn/identity/own.ts';
import { commitFollower } from './commit-follower.ts';
import { follow } from './follow.ts';
import { memoryFollower } from './memory-sheet.ts';

/** Does after indexing what the next figure or timeline page would otherwise have to wait for. */
export async function refreshInsights(core: Core, signal?: AbortSignal): Promise<void> {
  const { store } = core;
  for (const follower of [commitFollower(store, await ownEmails(core)), memoryFollower(store)]) {
    await follow(store, follower, () => undefined, signal);
  }
}
