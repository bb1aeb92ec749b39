import type { Store } from '../../base/store/store.ts';
import { foldOwn } from './family.ts';
import type { MemoryState } from './state.ts';

/** A memory by its own events alone, even if it is shown as part of another. */
export function readOwn(store: Store, id: string): MemoryState | undefined {
  return foldOwn(store, id).own;
}

export function carriersOf({ source, copies = [] }: MemoryState): string[] {
  return source.commit ? [source.commit, ...copies] : [];
}

/** The memories that a commit carries, each by its own events, the one that stands for the commit first. */
export function ownMemories(store: Store, project: string, commit: string): MemoryState[] {
  const ids = store
    .sql<string>(
      `SELECT m.id FROM memory_commits c JOIN memories m ON m.no = c.memory WHERE c.commit_id = +?
       UNION ALL SELECT memory FROM carriers WHERE commit_id = +?`,
    )
    .pluck()
    .all(commit, commit);
  return [...new Set(ids)]
    .flatMap((id) => readOwn(store, id) ?? [])
    .filter((memory) => memory.project === project && carriersOf(memory).includes(commit))
    .sort((a, b) => Number(b.primary ?? false) - Number(a.primary ?? false) || (a.id < b.id ? -1 : 1));
}

/** The ids of the memories that are shown as part of this one. */
export function mergedInto(store: Store, id: string): string[] {
  const rows = store.sql<{ id: string }>('SELECT id FROM merged WHERE survivor = ? ORDER BY id').all(id);
  return rows.map((row) => row.id);
}

/** A memory and all that is shown as part of it. Whoever erases one must erase them all, and all their carriers. */
export function wholeMemory(store: Store, id: string): MemoryState[] {
  return [id, ...mergedInto(store, id)].flatMap((member) => readOwn(store, member) ?? []);
}

/** Each commit that carries a memory other than as its own source. */
export function listCarriers(store: Store): { commit: string; memory: string }[] {
  return store.sql<{ commit: string; memory: string }>('SELECT commit_id AS "commit", memory FROM carriers').all();
}
