import { writeMeta } from '../../base/store/meta.ts';
import type { Store } from '../../base/store/store.ts';
import type { CommitObserver } from '../../records/commits/projection.ts';
import type { MemoryObserver } from '../../records/memories/projection.ts';

/** A table that a sheet of the same name follows. */
export type Followed = 'commits' | 'memories';

export const cursorKey = (table: Followed): string => `insights.sheet.${table}`;

/** New rows are found without it, so ingest pays nothing. */
function markChanged(store: Store, table: Followed, no: number): void {
  store.sql('INSERT OR IGNORE INTO insight_changes VALUES (?, ?)').run(table, no);
}

function markCleared(store: Store, table: Followed): void {
  writeMeta(store, cursorKey(table), null);
}

export const commitChanges: CommitObserver = {
  changed: (store, no) => markChanged(store, 'commits', no),
  cleared: (store) => markCleared(store, 'commits'),
};

export const memoryChanges: MemoryObserver = {
  changed: (store, before) => before && markChanged(store, 'memories', before.no),
  cleared: (store) => markCleared(store, 'memories'),
};
