import { existsSync, readdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pruneInsightWords } from '../../answer/profile/erasers.ts';
import { scratchPath } from '../../base/store/checkpoint-files.ts';
import { tryLock } from '../../base/store/lock.ts';
import { readMeta, writeMeta } from '../../base/store/meta.ts';
import type { Store } from '../../base/store/store.ts';
import { compactJournalIndex } from '../../learn/journal/projection.ts';
import { compactSearchIndex } from '../../records/search/indexer.ts';
import { saveTombstones } from './tombstones.ts';

const READER_WAIT_MS = 5_000;

/** Removes the mirrors of remotes and what killed processes left, but not what is in use: its user does that. */
function clearScratch(home: string): void {
  const root = scratchPath(home, '');
  for (const name of existsSync(root) ? readdirSync(root) : []) {
    const release = tryLock(home, name);
    try {
      if (release) rmSync(join(root, name), { recursive: true, force: true });
    } finally {
      release?.();
    }
  }
}

function truncateWal({ db }: Store, waitMs: number): boolean {
  const usual = db.pragma('busy_timeout', { simple: true }) as number;
  db.pragma(`busy_timeout = ${waitMs}`);
  try {
    return (db.pragma('wal_checkpoint(TRUNCATE)') as { busy: number }[])[0]?.busy === 0;
  } finally {
    db.pragma(`busy_timeout = ${usual}`);
  }
}

/**
 * If anything was erased, rewrites the files: deleted rows linger in free pages, old index segments and the
 * write-ahead log. It stays due until it is done, also across a crash. False means that a reader was in the way.
 */
export function purgeErasedBytes(store: Store): boolean {
  const due = readMeta(store, 'purge');
  if (!due) return true;
  // Another process may forget something meanwhile, and that must stay due.
  const advance = (from: string, to: string | null): void =>
    store.write(() => void (readMeta(store, 'purge') === from && writeMeta(store, 'purge', to)));
  if (due !== 'truncate') {
    writeMeta(store, 'purge', 'rewriting');
    saveTombstones(store);
    clearScratch(dirname(store.db.name));
    compactSearchIndex(store);
    compactJournalIndex(store);
    store.write(() => pruneInsightWords(store));
    store.db.exec('VACUUM');
    advance('rewriting', 'truncate');
  }
  if (!truncateWal(store, due === 'truncate' ? 0 : READER_WAIT_MS)) return false;
  advance('truncate', null);
  return true;
}
