import { commitSubject, hasCommit, withoutWords, type CommitRecord } from '../commits/commit.ts';
import type { Core } from '../core.ts';
import type { Extraction } from '../extract/extract.ts';
import { admit } from '../gate/gate.ts';
import { derivedId } from '../log/ids.ts';
import { record } from '../log/record.ts';
import { isForgotten, readMemory } from '../memories/read.ts';
import type { MemoryRecord } from '../memories/state.ts';

/**
 * A memory's id rests on what a rebase or a cherry-pick keeps (author, author date, words), not on the commit id.
 * Two commits that agree in all of that but touch different files are different work.
 */
function memoryId(core: Core, project: string, commit: CommitRecord, { source }: MemoryRecord): string {
  const [title = ''] = commit.message.split('\n', 1);
  const id = derivedId('m', project, commit.author, String(Date.parse(commit.date)), title, source.quote);
  const other = readMemory(core.store, id)?.source;
  const unrelated = other && other.commit !== commit.id && !other.files.some((file) => source.files.includes(file));
  return unrelated ? derivedId('m', id, commit.id) : id;
}

/** Stores a commit and sends its memories through the gate. Returns how many are new. */
export function storeCommit(core: Core, project: string, { commit, memories }: Extraction): number {
  if (hasCommit(core.store, project, commit.id)) return 0;
  const candidates = memories.map((memory) => ({
    id: memoryId(core, project, commit, memory),
    project,
    record: memory,
  }));
  const forgotten = candidates.some(({ id }) => isForgotten(core.store, id));
  const subject = commitSubject(project, commit.id);
  record(core, { type: 'commit.recorded', subject, project, payload: forgotten ? withoutWords(commit) : commit });
  return candidates.filter((candidate) => admit(core, candidate).outcome === 'added').length;
}
