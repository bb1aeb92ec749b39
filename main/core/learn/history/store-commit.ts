import type { Core } from '../../base/core/core.ts';
import { derivedId } from '../../base/log/ids.ts';
import { record } from '../../base/log/record.ts';
import { commitSubject, withoutWords, type CommitRecord } from '../../records/commits/commit.ts';
import { hasCommit, readCommit } from '../../records/commits/read.ts';
import { screenCommit } from '../../records/gate/commit.ts';
import { admit } from '../../records/gate/gate.ts';
import { carriersOf, readOwn } from '../../records/memories/own.ts';
import { isForgotten, readMemory } from '../../records/memories/read.ts';
import type { MemoryRecord } from '../../records/memories/state.ts';
import { recordMemoryEvent } from '../../records/memories/write.ts';
import { saveTrace, STAGE } from '../evolution/traces.ts';
import type { Extraction } from '../extract/extract.ts';

/** `marks` is a sample of the commit's lines. Without it, evolution reads the diff again. */
export type TracedExtraction = Extraction & { readonly marks?: readonly number[] };

/**
 * A memory's id rests on what a rebase or a cherry-pick keeps (author, author date, words), not on the commit id.
 * Two commits that agree in all of that are still different work if they touch different files, or one follows the other.
 */
function memoryId(core: Core, project: string, commit: CommitRecord, { source }: MemoryRecord): string {
  const [title = ''] = commit.message.split('\n', 1);
  const id = derivedId('m', project, commit.author, String(Date.parse(commit.date)), title, source.quote);
  const other = readMemory(core.store, id) && readOwn(core.store, id)?.source;
  if (!other?.commit || other.commit === commit.id) return id;
  const apart =
    source.files.length + other.files.length > 0 && !other.files.some((file) => source.files.includes(file));
  const successive =
    commit.parents.includes(other.commit) || readCommit(core.store, project, other.commit)?.parents.includes(commit.id);
  return apart || successive ? derivedId('m', id, commit.id) : id;
}

/** Stores a commit and sends its memories through the gate. Returns how many are new. */
export function storeCommit(core: Core, project: string, extraction: TracedExtraction): number {
  const { store } = core;
  const { id: commitId } = extraction.commit;
  if (hasCommit(store, project, commitId)) return 0;
  const proposed = extraction.memories.map((memory) => ({
    id: memoryId(core, project, extraction.commit, memory),
    project,
    record: memory,
  }));
  const { commit, candidates } = screenCommit(core, project, { commit: extraction.commit, candidates: proposed });
  const forgotten = proposed.some(({ id }) => isForgotten(store, id));
  const subject = commitSubject(project, commitId);
  record(core, { type: 'commit.recorded', subject, project, payload: forgotten ? withoutWords(commit) : commit });
  if (extraction.marks) saveTrace(store, project, commitId, extraction.marks, STAGE.read);
  return candidates.filter((candidate) => {
    const { outcome } = admit(core, candidate);
    const known = outcome === 'known' ? readOwn(store, candidate.id) : undefined;
    if (known && !carriersOf(known).includes(commitId))
      recordMemoryEvent(core, known, 'memory.copied', { commit: commitId });
    return outcome === 'added';
  }).length;
}
