import { selectNumbers } from '../../../base/store/numbers.ts';
import type { Store } from '../../../base/store/store.ts';
import { fileRole } from '../../../text/file-roles.ts';
import type { StoredMemory } from '../../memories/state.ts';

/** Enough for the model process to find texts of like length, and few enough to prepare between two keystrokes. */
export const BATCH_SIZE = 96;

export function hasUnembedded(store: Store): boolean {
  return store.sql('SELECT 1 FROM unembedded LIMIT 1').get() !== undefined;
}

export function countUnembedded(store: Store): number {
  return store.sql<{ n: number }>('SELECT count(*) AS n FROM unembedded').get()?.n ?? 0;
}

/** The likeliest answers first, and of those the newest, so that a new commit does not wait for a backfill. */
export function nextUnembedded(store: Store, taken: readonly number[] = []): number[] {
  return store
    .sql<{ memory: number }>('SELECT memory FROM unembedded ORDER BY time DESC, memory DESC LIMIT ?')
    .all(BATCH_SIZE + taken.length)
    .map(({ memory }) => memory)
    .filter((no) => !taken.includes(no))
    .slice(0, BATCH_SIZE);
}

export function listUnembedded(store: Store): number[] {
  return selectNumbers(store, 'SELECT json_group_array(memory) FROM unembedded');
}

const CENTURY_MS = 100 * 365 * 86_400_000;

/** Most questions are answered by a note or by a commit that explains itself, and hardly any by noise or a test. */
function turnOf({ noise, passage, kind, source }: StoredMemory): number {
  if (noise || (passage && fileRole(source.path ?? '') === 'test')) return 3;
  return passage ? 2 : Number(kind === 'change');
}

export function queueForEmbedding(store: Store, memory: StoredMemory): void {
  store
    .sql('INSERT INTO unembedded VALUES (?, ?)')
    .run(memory.no, Date.parse(memory.date) - turnOf(memory) * CENTURY_MS);
}
