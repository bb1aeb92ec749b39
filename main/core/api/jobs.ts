import type { Core } from '../base/core/core.ts';
import type { Job } from '../base/jobs/job.ts';
import { reflectOnIdle } from '../learn/conversations/reflect.ts';
import { indexNotes, indexRepository } from '../learn/documents/index-documents.ts';
import { readDueForges } from '../learn/forge/read.ts';
import { upgradeMemories } from '../learn/history/upgrade.ts';
import { enrichArrivals } from '../learn/llm/enrich/enrich.ts';
import { repositoryOf } from '../records/projects/checkouts.ts';
import { listProjects } from '../records/projects/project.ts';

/** A commit makes its repository's documents be read at once. This catches the edits that are not committed. */
async function readEditedDocuments(core: Core, signal: AbortSignal): Promise<void> {
  for (const project of listProjects(core.store)) {
    const repository = await repositoryOf(core, project.id);
    if (repository) await indexRepository(core, { project, repository }, signal);
    signal.throwIfAborted();
  }
}

export const sourceJobs: readonly Job[] = [
  { name: 'upgrade', everyMs: 10_000, run: upgradeMemories },
  { name: 'enrich', everyMs: 2_000, run: enrichArrivals },
  { name: 'conversations', everyMs: 60_000, run: reflectOnIdle },
  { name: 'forges', everyMs: 5_000, run: readDueForges },
  { name: 'notes', everyMs: 60_000, run: indexNotes },
  { name: 'documents', everyMs: 15 * 60_000, run: readEditedDocuments },
];
