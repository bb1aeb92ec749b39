import type { Core } from '../core.ts';
import { repositoryOf } from '../projects/checkouts.ts';
import { listProjects } from '../projects/project.ts';
import type { Job } from '../watch/job.ts';
import { reflectOnIdle } from './conversations/reflect.ts';
import { indexNotes, indexRepository } from './documents/index-documents.ts';
import { enrichArrivals } from './enrich/enrich.ts';

/** A commit makes its repository's documents be read at once. This catches the edits that are not committed. */
async function readEditedDocuments(core: Core, signal: AbortSignal): Promise<void> {
  for (const project of listProjects(core.store)) {
    const repository = await repositoryOf(core, project.id);
    if (repository) await indexRepository(core, { project, repository }, signal);
    signal.throwIfAborted();
  }
}

export const sourceJobs: readonly Job[] = [
  { name: 'enrich', everyMs: 2_000, run: enrichArrivals },
  { name: 'conversations', everyMs: 60_000, run: reflectOnIdle },
  { name: 'notes', everyMs: 60_000, run: indexNotes },
  { name: 'documents', everyMs: 15 * 60_000, run: readEditedDocuments },
];
