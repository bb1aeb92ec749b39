import { readCommit } from '../commits/commit.ts';
import type { MemoryState } from '../memories/state.ts';
import type { Store } from '../store/store.ts';

/** The words that find a memory, by how much a match in them means. */
export interface SearchDocument {
  readonly text: string;
  readonly message: string;
  readonly notes: string;
  readonly code: string;
}

export function documentOf(store: Store, memory: MemoryState): SearchDocument {
  const { source, primary, project, tags } = memory;
  const commit = primary && source.commit ? readCommit(store, project, source.commit) : undefined;
  const dependencies = commit?.dependencies.map(({ name }) => name) ?? [];
  return {
    text: memory.text,
    message: commit?.message ?? '',
    notes: commit?.notes.join('\n') ?? '',
    code: [...source.files, ...tags, ...dependencies, ...(commit?.identifiers ?? [])].join(' '),
  };
}

const PASSAGE_LENGTH = 500;

/** What the embedding model reads of a memory. */
export function passageOf(store: Store, memory: MemoryState): string {
  const { text, message, notes } = documentOf(store, memory);
  const body = memory.reason ? '' : message.slice(message.indexOf('\n') + 1 || message.length);
  return `${text}\n${body}\n${notes}`
    .replace(/\s+/g, ' ')
    .slice(0, Math.max(PASSAGE_LENGTH, Math.min(text.length, 1200)));
}
