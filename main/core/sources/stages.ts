import type { Core } from '../core.ts';
import type { OpenCheckout } from '../projects/checkouts.ts';
import { reflectOnIdle } from './conversations/reflect.ts';
import { indexNotes, indexRepository } from './documents/index-documents.ts';
import { enrichArrivals } from './enrich/enrich.ts';
import { queueArrivals } from './enrich/queue.ts';
import { noteOwnEmails } from './questions/own.ts';

/** Follows each reading of a repository's history. It never waits for a language model. */
export async function readProjectSources(core: Core, checkout: OpenCheckout, signal?: AbortSignal): Promise<void> {
  queueArrivals(core, checkout.project.id);
  await noteOwnEmails(core, checkout);
  await indexRepository(core, checkout, signal);
}

/** What `index` catches up on besides the repositories. */
export async function readOtherSources(core: Core): Promise<void> {
  await indexNotes(core);
  await reflectOnIdle(core);
  await enrichArrivals(core);
}
