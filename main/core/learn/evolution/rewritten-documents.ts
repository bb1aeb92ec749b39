import { wordsOf } from '../../../../shared/terms.ts';
import { gitLines } from '../../base/git/run.ts';
import { readBlobs } from '../../base/git/tree.ts';
import { readCommit } from '../../records/commits/read.ts';
import { eraseMemory } from '../../records/memories/erase.ts';
import { selectMemories } from '../../records/memories/query.ts';
import { redact } from '../../text/redact.ts';
import type { Run } from './run.ts';

/** Those of some words that no revision of a file has, in the history as it now is. */
async function neverSaid({ repository, places, signal }: Run, path: string, words: string[]): Promise<Set<string>> {
  const log = ['rev-list', '--all', '--full-history', '--', `:(top,literal)${path}`];
  const revisions = (await gitLines(repository, log, { signal })).filter((id) => places.has(id));
  const unsaid = new Set(words);
  for await (const text of readBlobs(
    repository,
    revisions.map((id) => `${id}:${path}`),
    signal,
  )) {
    for (const word of wordsOf(redact(text ?? ''))) unsaid.delete(word);
    if (unsaid.size === 0) break;
  }
  return unsaid;
}

/** A document's earlier revisions are kept, but not one that has gone from the history with the `lost` commits. */
export async function eraseLostRevisions(run: Run, lost: readonly string[]): Promise<void> {
  const { core, project, repository } = run;
  // Such a clone cannot tell what the history says.
  if (lost.length === 0 || repository.partial || repository.shallow.size > 0) return;
  const paths = new Set(lost.flatMap((id) => readCommit(core.store, project, id)?.files.map(({ path }) => path) ?? []));
  const retired = selectMemories(core.store, {
    projects: [project],
    source: ['document'],
    status: ['superseded', 'stale'],
  }).filter(({ source }) => paths.has(source.path ?? ''));
  for (const [path, memories] of Map.groupBy(retired, ({ source }) => source.path ?? '')) {
    const unsaid = await neverSaid(
      run,
      path,
      memories.flatMap(({ source }) => wordsOf(source.quote)),
    );
    const gone = memories.filter(({ source }) => wordsOf(source.quote).some((word) => unsaid.has(word)));
    core.store.write(() => gone.forEach((memory) => eraseMemory(core, memory, 'rewritten')));
  }
}
