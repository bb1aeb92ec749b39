import { BANDS } from '../../../../shared/confidence.ts';
import { KINDS, type Kind } from '../../../../shared/memory.ts';
import type { Store } from '../../base/store/store.ts';
import { isServable } from './quality.ts';
import { memoriesWhere } from './query.ts';
import { memoriesByNo } from './read.ts';
import type { StoredMemory } from './state.ts';

const BRIEF_KINDS = KINDS.filter((kind) => kind !== 'question' && kind !== 'commitment');

/** The newest rows that a partial index holds, across some projects. Only the index is read. */
function newest(store: Store, from: string, projects: readonly string[], depth: number, kind?: Kind): number[] {
  const query = store.sql<{ no: number; time: number }>(
    `SELECT no, time FROM memories INDEXED BY ${from} AND project = @project ORDER BY time DESC LIMIT @depth`,
  );
  return projects
    .flatMap((project) => query.all({ project, depth, kind }))
    .sort((a, b) => b.time - a.time)
    .slice(0, depth)
    .map(({ no }) => no);
}

const OF_KIND = "memories_for_briefs WHERE status = 'active' AND NOT noise AND passage IS NULL AND kind = @kind";
const IN_USE = `memories_in_use WHERE status = 'active' AND (used OR (confidence = 1 AND kind <> 'change'))`;
const PINNED = 'memories_pinned WHERE pinned';

/** Activation falls with age, so only the newest of each kind, and those pinned, stated or used, can lead. */
export function strongCandidates(store: Store, projects: readonly string[], depth: number): StoredMemory[] {
  const numbers = [
    ...BRIEF_KINDS.flatMap((kind) => newest(store, OF_KIND, projects, depth, kind)),
    ...newest(store, IN_USE, projects, depth * 3),
    ...newest(store, PINNED, projects, depth * 3),
  ];
  return memoriesByNo(store, numbers).filter((memory) => isServable(memory) && memory.kind !== 'commitment');
}

/** Questions or commitments that are neither closed nor doubtful, newest first. */
export function leftOpen(
  store: Store,
  projects: readonly string[] | null,
  kind: 'question' | 'commitment',
  since = 0,
): StoredMemory[] {
  const tail = `INDEXED BY memories_left_open
    WHERE kind IN ('question', 'commitment') AND kind = ? AND status = 'active' AND time >= ? ORDER BY time DESC`;
  return memoriesWhere(store, tail, kind, since).filter(
    ({ project, closed, confidence }) =>
      (projects?.includes(project) ?? true) && !closed && confidence >= BANDS.inferred,
  );
}
