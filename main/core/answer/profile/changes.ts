import { writeMeta } from '../../base/store/meta.ts';
import type { Store } from '../../base/store/store.ts';

/** A table that a sheet of the same name follows. */
export type Followed = 'commits' | 'memories';

export const cursorKey = (table: Followed): string => `insights.sheet.${table}`;

/** A projection calls this when it changes or deletes a row. New rows are found without it, so ingest pays nothing. */
export function markChanged(store: Store, table: Followed, no: number): void {
  store.sql('INSERT OR IGNORE INTO insight_changes VALUES (?, ?)').run(table, no);
}

/** A projection calls this when it empties its table. */
export function markCleared(store: Store, table: Followed): void {
  writeMeta(store, cursorKey(table), null);
}
