import { selectNumbers } from '../../../base/store/numbers.ts';
import type { Store } from '../../../base/store/store.ts';
import type { StoredMemory } from '../../memories/state.ts';

/** Enough for the model process to find texts of like length, and few enough to prepare between two keystrokes. */
export const BATCH_SIZE = 96;

export function hasUnembedded(store: Store): boolean {
  return store.sql('SELECT 1 FROM unembedded LIMIT 1').get() !== undefined;
}

export function countUnembedded(store: Store): number {
  return store.sql<{ n: number }>('SELECT count(*) AS n FROM unembedded').get()?.n ?? 0;
}

/** The newest first, so that a new commit does not wait for a backfill. */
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

export function queueForEmbedding(store: Store, { no, date }: StoredMemory): void {
  store.sql('INSERT INTO unembedded VALUES (?, ?)').run(no, Date.parse(date));
}
