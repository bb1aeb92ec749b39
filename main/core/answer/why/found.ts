import type { WhyResult } from '../../../../shared/contract/evolution.ts';
import type { Status } from '../../../../shared/memory.ts';
import type { Core } from '../../base/core/core.ts';
import { ownMemories } from '../../records/memories/own.ts';
import { selectMemories } from '../../records/memories/query.ts';
import { readMemory } from '../../records/memories/read.ts';
import type { MemoryState, StoredMemory } from '../../records/memories/state.ts';
import type { Located } from './locate.ts';

/** A memory, and what it has to do with the code. */
export interface Found extends Pick<WhyResult, 'relation' | 'role' | 'leads'> {
  readonly memory: StoredMemory;
  readonly lines?: readonly number[];
  /** What its commit did, where the role does not say all of it. */
  readonly detail?: string;
  readonly explainedByMerge?: boolean;
}

export const wasGivenUp = ({ status, kind }: MemoryState): boolean =>
  status === 'superseded' || status === 'abandoned' || kind === 'rejected';

export const asBackground = (memory: StoredMemory): Found => ({
  memory,
  relation: wasGivenUp(memory) ? 'tried' : 'earlier',
});

/** The memories that name a file, or a file in a folder, newest first. */
export function memoriesOfPath(
  { store }: Core,
  { project, path }: Located,
  status: Status[] | undefined,
  limit: number,
): StoredMemory[] {
  const memories = selectMemories(store, { projects: [project.id], noise: false, status, path });
  return memories.sort((a, b) => Number(a.kind === 'change') - Number(b.kind === 'change')).slice(0, limit);
}

/** A commit's memories that concern some files: those of its message, then those of its comments that are in view. */
export function memoriesOfCommit(
  { store }: Core,
  project: string,
  commit: string,
  paths: ReadonlySet<string>,
  view: string,
): StoredMemory[] {
  const all = ownMemories(store, project, commit);
  const inView = ({ source }: MemoryState): boolean =>
    source.quote.split('\n').some((line) => line.trim().length > 10 && view.includes(line.trim()));
  const stated = all.filter(({ source, derived }) => !source.path && !derived);
  // A squash carries the memories of a whole branch.
  const touching = stated.filter(({ source }) => source.files.some((file) => paths.has(file)));
  const quoted = all.filter((memory) => memory.source.path && inView(memory));
  return [...(touching.length > 0 ? touching : stated), ...quoted].flatMap((own) => {
    const whole = readMemory(store, own.id);
    if (!whole || whole.source.commit === commit || own.source.commit !== commit) return whole ?? [];
    // It is shown as a repeat of another commit's memory, but it is this commit that touched the lines.
    const { source, date, text, title, reason } = own;
    const isRepeat = whole.sources.some((other) => other.commit === commit);
    return isRepeat ? { ...whole, source, date, text, title, reason } : whole;
  });
}
