import type { Core } from '../../base/core/core.ts';
import { listCommits } from '../../base/git/repository.ts';
import { inSlices } from '../../base/jobs/slices.ts';
import { FORGOTTEN } from '../../records/commits/commit.ts';
import { readCommit } from '../../records/commits/read.ts';
import { HELD } from '../../records/gate/commit.ts';
import { readUnread, saveUnread } from '../../records/gate/unread.ts';
import { scrubCommit } from '../../records/memories/erase.ts';
import type { OpenCheckout } from '../../records/projects/checkouts.ts';
import { ignoreGlobs } from '../../records/projects/ignore.ts';
import { UNREAD_GLOBS } from '../../text/file-roles.ts';
import { refillMemories } from '../evolution/rewritten-words.ts';
import { linkAgain } from '../evolution/traces.ts';
import type { Extraction } from '../extract/extract.ts';

function refill(core: Core, project: string, extraction: Extraction): void {
  const known = readCommit(core.store, project, extraction.commit.id);
  if (!known || known.rewritten || [FORGOTTEN, HELD].includes(known.message)) return;
  const whole = { ...refillMemories(core, project, extraction), message: known.message };
  if (JSON.stringify(whole) !== JSON.stringify(known)) scrubCommit(core, project, whole);
  linkAgain(core.store, project, known.id);
}

/** Gives the commits that touch an ignored file what their other files say, and all of it once the pattern goes. */
export async function readAgainUnread(core: Core, checkout: OpenCheckout, signal?: AbortSignal): Promise<void> {
  const { store } = core;
  const { repository, project } = checkout;
  const globs = ignoreGlobs(core, project.id);
  const { commits, readUnder } = readUnread(store, project.id);
  if (commits.length === 0 || readUnder === globs.join('\n')) return;
  const ids = await listCommits(repository, commits, '--no-walk');
  const { extractBatches } = await import('./batches.ts');
  for await (const batch of extractBatches({ repository, ids, skip: [...globs, ...UNREAD_GLOBS] }, signal)) {
    await inSlices({ core, signal }, batch, (extraction) => refill(core, project.id, extraction));
  }
  store.write(() => {
    if (readUnread(store, project.id).commits.length === commits.length)
      saveUnread(store, project.id, { commits, readUnder: globs.join('\n') });
  });
}
