import { eventsOf } from '../../base/log/events.ts';
import { derivedId } from '../../base/log/ids.ts';
import type { Store } from '../../base/store/store.ts';
import { conversationId } from '../../learn/conversations/conversation.ts';
import { entryId } from '../../learn/documents/revise.ts';
import { commitMemoryId } from '../../learn/history/store-commit.ts';
import { readCommit } from '../../records/commits/read.ts';
import { carriersOf } from '../../records/memories/own.ts';
import { foldMemory, parseMemoryEvents, type MemoryState } from '../../records/memories/state.ts';
import { canonicalProject } from '../../records/projects/project.ts';

/** The ids that a memory would have in a project, by each way in which one is derived. */
function derivations(store: Store, memory: MemoryState, project: string): string[] {
  const { source, kind, text } = memory;
  const commits = carriersOf(memory).flatMap((id) => readCommit(store, memory.project, id) ?? []);
  const fromCommits = commits.flatMap((commit) => {
    const id = commitMemoryId(project, commit, source.quote);
    return [id, derivedId('m', id, commit.id)];
  });
  return [
    ...fromCommits,
    entryId(project, source.path ?? '', { kind, text, quote: source.quote }),
    conversationId(project, text),
  ];
}

/** The id that reading the same source for another project gives, if this memory's id came from its source. */
export function idUnder(store: Store, id: string, project: string): string | undefined {
  const events = eventsOf(store, id);
  const unedited = parseMemoryEvents(events).filter(({ type }) => type !== 'memory.changed');
  const home = events[0]?.project ?? '';
  const memory = foldMemory(id, canonicalProject(store, home), unedited);
  return memory && derivations(store, memory, project)[derivations(store, memory, home).indexOf(id)];
}
