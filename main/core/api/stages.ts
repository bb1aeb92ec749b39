import type { Core } from '../base/core/core.ts';
import { reflectOnIdle } from '../learn/conversations/reflect.ts';
import { indexNotes, indexRepository } from '../learn/documents/index-documents.ts';
import { enrichArrivals } from '../learn/llm/enrich/enrich.ts';
import { queueArrivals } from '../learn/llm/enrich/queue.ts';
import { noteOwnEmails } from '../learn/questions/own.ts';
import type { OpenCheckout } from '../records/projects/checkouts.ts';

/** Follows each reading of a repository's history. It never waits for a language model. */
export async function readProjectSources(core: Core, checkout: OpenCheckout, signal?: AbortSignal): Promise<void> {
  queueArrivals(core, checkout.project.id);
  noteOwnEmails(core, checkout);
  await indexRepository(core, checkout, signal);
}

/** What `index` catches up on besides the repositories. */
export async function readOtherSources(core: Core): Promise<void> {
  await indexNotes(core);
  await reflectOnIdle(core);
  await enrichArrivals(core);
}
