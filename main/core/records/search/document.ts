import type { Store } from '../../base/store/store.ts';
import type { CommitRecord } from '../commits/commit.ts';
import { readCommit } from '../commits/read.ts';
import type { MemoryState } from '../memories/state.ts';

/** The words that find a memory, by how much a match in them means. */
export interface SearchDocument {
  readonly text: string;
  readonly message: string;
  readonly notes: string;
  readonly code: string;
}

export function commitOf(store: Store, { project, source }: MemoryState): CommitRecord | undefined {
  return source.commit ? readCommit(store, project, source.commit) : undefined;
}

/** Only the memory that stands for a whole commit is found by the commit's other words. */
export function documentOf({ text, source, sources, primary, tags }: MemoryState, own?: CommitRecord): SearchDocument {
  const commit = primary ? own : undefined;
  const dependencies = commit?.dependencies.map(({ name }) => name) ?? [];
  return {
    text,
    message: commit?.message ?? '',
    notes: [...(commit?.notes ?? []), ...sources.slice(0, 5).map(({ quote }) => quote)].join('\n'),
    code: [...(commit?.identifiers ?? []), ...dependencies, ...tags, ...source.files].join(' '),
  };
}
