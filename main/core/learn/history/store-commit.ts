import type { Core } from '../../base/core/core.ts';
import { derivedId } from '../../base/log/ids.ts';
import { record } from '../../base/log/record.ts';
import { withoutWords, type CommitRecord } from '../../records/commits/commit.ts';
import { commitRow, isStub, readCommit, subjectFor } from '../../records/commits/read.ts';
import type { Candidate } from '../../records/gate/candidate.ts';
import { screenCommit } from '../../records/gate/commit.ts';
import { admit, redactRecord } from '../../records/gate/gate.ts';
import { showAsOne } from '../../records/memories/link-events.ts';
import { carriersOf, ownMemories, readOwn } from '../../records/memories/own.ts';
import { isForgotten, readMemory, unmovedId } from '../../records/memories/read.ts';
import type { MemoryRecord, MemoryState } from '../../records/memories/state.ts';
import { recordMemoryEvent } from '../../records/memories/write.ts';
import { dropTrace, saveTrace, STAGE } from '../evolution/traces.ts';
import type { Extraction } from '../extract/extract.ts';
import type { Trace } from '../extract/trace.ts';

/** Without its trace, evolution reads the diff again. */
export type TracedExtraction = Extraction & { readonly trace?: Trace };

/** A memory's id rests on what a rebase or a cherry-pick keeps (author, author date, words), not on the commit id. */
export function commitMemoryId(project: string, commit: CommitRecord, quote: string): string {
  const [title = ''] = commit.message.split('\n', 1);
  return derivedId('m', project, commit.author, String(Date.parse(commit.date)), title, quote);
}

/** Two commits that agree in all of that are still different work if they touch different files, or one follows the other. */
function memoryId(core: Core, project: string, commit: CommitRecord, { source }: MemoryRecord): string {
  const id = unmovedId(core.store, commitMemoryId(project, commit, source.quote));
  const other = readMemory(core.store, id) && readOwn(core.store, id)?.source;
  if (!other?.commit || other.commit === commit.id) return id;
  const apart =
    source.files.length + other.files.length > 0 && !other.files.some((file) => source.files.includes(file));
  const successive =
    commit.parents.includes(other.commit) || readCommit(core.store, project, other.commit)?.parents.includes(commit.id);
  return apart || successive ? derivedId('m', id, commit.id) : id;
}

/** A memory that was made without its commit's diff takes the words and files that it would have had. */
function complete(core: Core, early: MemoryState, { id, project, record: whole }: Candidate): void {
  if (early.origin !== 'rules') return;
  if (early.id === id) recordMemoryEvent(core, early, 'memory.scrubbed', redactRecord(whole));
  else showAsOne(core, project, early.id, id);
}

/** Stores a commit and sends its memories through the gate. Returns how many are new. */
export function storeCommit(core: Core, project: string, extraction: TracedExtraction): number {
  const { store } = core;
  const { id: commitId } = extraction.commit;
  const stub = commitRow(store, project, commitId);
  if (stub && !isStub(store, stub)) return 0;
  const proposed = extraction.memories.map((memory) => ({
    id: memoryId(core, project, extraction.commit, memory),
    project,
    record: memory,
  }));
  const { commit, candidates } = screenCommit(core, project, { commit: extraction.commit, candidates: proposed });
  const forgotten = proposed.some(({ id, record }) => record.primary && isForgotten(store, id));
  const subject = subjectFor(store, project, commitId);
  const type = stub ? 'commit.released' : 'commit.recorded';
  const [early] = stub ? ownMemories(store, project, commitId).filter(({ primary }) => primary) : [];
  record(core, { type, subject, project, payload: forgotten ? withoutWords(commit) : commit });
  if (stub) dropTrace(store, project, commitId);
  if (extraction.trace) saveTrace(store, project, commitId, extraction.trace, STAGE.read);
  return candidates.filter((candidate) => {
    const { outcome } = admit(core, candidate);
    const known = outcome === 'known' ? readOwn(store, candidate.id) : undefined;
    if (known && !carriersOf(known).includes(commitId))
      recordMemoryEvent(core, known, 'memory.copied', { commit: commitId });
    if (early && candidate.record.primary && outcome !== 'refused') complete(core, early, candidate);
    return outcome === 'added';
  }).length;
}
