import type { Store } from '../../base/store/store.ts';
import { asSentence } from '../../text/sentences.ts';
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

export function commitOf(store: Store, { project, source, passage }: MemoryState): CommitRecord | undefined {
  return source.commit && !passage ? readCommit(store, project, source.commit) : undefined;
}

/** What a passage is under: the heading of a section, or the name that a comment is on. */
export function headingOf({ source, passage }: MemoryState): string | undefined {
  return passage && source.type !== 'conversation' ? (source.section ?? source.symbol) : undefined;
}

/** Only the memory that stands for a whole commit is found by the commit's other words. */
export function documentOf(memory: MemoryState, own?: CommitRecord): SearchDocument {
  const { text, source, sources, primary, tags } = memory;
  const heading = headingOf(memory);
  const commit = primary ? own : undefined;
  const dependencies = commit?.dependencies.map(({ name }) => name) ?? [];
  return {
    text: heading ? `${asSentence(heading)} ${text}` : text,
    message: commit?.message ?? '',
    notes: [...(commit?.notes ?? []), ...sources.slice(0, 5).map(({ quote }) => quote)].join('\n'),
    code: [...(commit?.identifiers ?? []), ...dependencies, ...tags, ...source.files, source.code ?? []]
      .flat()
      .join(' '),
  };
}
