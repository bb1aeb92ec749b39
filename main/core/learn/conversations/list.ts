import type { ConversationInfo } from '../../../../shared/contract/sources.ts';
import { clip } from '../../../../shared/format.ts';
import type { Core } from '../../base/core/core.ts';
import type { Store } from '../../base/store/store.ts';
import { isUsers, partOfConversation, turnsOf } from '../../records/memories/conversations.ts';
import { listParts } from '../../records/memories/passages.ts';
import { selectMemories } from '../../records/memories/query.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { listProjects, type Project } from '../../records/projects/project.ts';
import { requireProject } from '../../records/projects/resolve.ts';

/** All that is kept of one conversation. */
export interface Kept {
  readonly id: string;
  readonly project: Project;
  readonly turns: readonly StoredMemory[];
  readonly memories: readonly StoredMemory[];
}

export function keptConversations(store: Store, project: Project): Kept[] {
  const remarks = Map.groupBy(
    selectMemories(store, { projects: [project.id], source: ['conversation'] }, { oldestFirst: true }),
    ({ source }) => source.section ?? '',
  );
  const start = partOfConversation();
  const ids = new Set([
    ...listParts(store, project.id, start).map((part) => part.slice(start.length)),
    ...remarks.keys(),
  ]);
  return [...ids]
    .filter(Boolean)
    .map((id) => ({ id, project, turns: turnsOf(store, project.id, id), memories: remarks.get(id) ?? [] }));
}

function describeKept({ id, project, turns, memories }: Kept): ConversationInfo {
  const all = [...turns, ...memories];
  const commits = all.flatMap(({ source, sources }) => [source, ...sources].flatMap(({ commit }) => commit ?? []));
  return {
    id,
    project: project.name,
    date: all[0]?.date ?? '',
    opening: clip((all.find(isUsers) ?? all[0])?.text.replace(/\s+/g, ' ') ?? '', 120),
    passages: turns.length,
    memories: memories.length,
    commits: [...new Set(commits)],
  };
}

export function listConversations(core: Core, project: string | undefined): ConversationInfo[] {
  return (project === undefined ? listProjects(core.store) : [requireProject(core, project)])
    .flatMap((each) => keptConversations(core.store, each).map(describeKept))
    .sort((a, b) => Date.parse(b.date) - Date.parse(a.date));
}
