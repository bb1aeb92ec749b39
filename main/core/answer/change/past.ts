import type { Store } from '../../base/store/store.ts';
import { readCommit } from '../../records/commits/read.ts';
import { selectMemories } from '../../records/memories/query.ts';
import type { StoredMemory } from '../../records/memories/state.ts';

const DEPTH = 400;
const RENAMES = 4;

/** The commits that changed a file, under this name or an earlier one, newest first. */
export function pastOf(store: Store, project: string, path: string, renames = RENAMES): StoredMemory[] {
  const all = selectMemories(store, { projects: [project], path }, { limit: DEPTH });
  const own = all.filter(({ primary, source, status }) => primary && source.commit && status !== 'abandoned');
  const oldest =
    all.length < DEPTH && renames > 0 ? readCommit(store, project, own.at(-1)?.source.commit ?? '') : undefined;
  const from = oldest?.files.find((file) => file.path === path)?.from;
  return from ? [...own, ...pastOf(store, project, from, renames - 1)] : own;
}
