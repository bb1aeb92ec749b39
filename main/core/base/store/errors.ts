import { dirname } from 'node:path';
import { ContinuumError, systemCode } from '../../../../shared/errors.ts';
import { newestCheckpoint } from './checkpoint-files.ts';

/** Whether an error says that the database is damaged, so that a restore is the remedy. */
export function isDamage(error: unknown): boolean {
  return /^SQLITE_(CORRUPT|NOTADB)/.test(systemCode(error)) || error instanceof DamagedStore;
}

class DamagedStore extends ContinuumError {}

export function recoveryOffer(home: string): string {
  const newest = newestCheckpoint({ home });
  if (!newest) {
    return 'There is no checkpoint here. "continuum restore FILE" sets it aside and restores a backup; "continuum restore --empty" sets it aside and starts afresh.';
  }
  const when = newest.time.slice(0, 16).replace('T', ' ');
  return `"continuum restore" sets it aside and restores the newest checkpoint, of ${when} UTC (${newest.path}).`;
}

export function damaged(database: string): ContinuumError {
  return new DamagedStore('store', `${database} is damaged, and was left as it is.`, recoveryOffer(dirname(database)));
}

/** Turns a failure to write into a cause and a remedy. Any other error passes through. */
export function explainDiskError(error: unknown, folder: string): unknown {
  const code = systemCode(error);
  // SQLite reports a quota or a limit on file size as a failed write.
  if (/^(SQLITE_(FULL|IOERR_(WRITE|SHMOPEN|SHMSIZE|TRUNCATE))|ENOSPC|EDQUOT|EFBIG)$/.test(code)) {
    const cause = `The disk that holds ${folder} is full, or refuses to take more (${code}).`;
    return new ContinuumError('store', cause, 'Free some space and try again; what was saved before is safe.');
  }
  if (/^(SQLITE_(READONLY|CANTOPEN|PERM|IOERR)|EROFS|EACCES|EPERM)/.test(code)) {
    const cause = `Cannot write to ${folder}: it is read-only, or its disk is failing (${code}).`;
    return new ContinuumError('store', cause, 'Check its permissions and its disk, and try again.');
  }
  return error;
}

/** Turns a failure of SQLite or the disk into a cause and a remedy. Any other error passes through. */
export function explainStoreError(error: unknown, database: string): unknown {
  if (isDamage(error)) return damaged(database);
  if (systemCode(error).startsWith('SQLITE_BUSY')) {
    return new ContinuumError('store', 'Another Continuum process is holding the store.', 'Try again in a moment.');
  }
  const { path } = (error ?? {}) as { path?: unknown };
  return explainDiskError(error, dirname(typeof path === 'string' ? path : database));
}
