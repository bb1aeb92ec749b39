import { dirname } from 'node:path';
import { ContinuumError, systemCode } from '../../../../shared/errors.ts';
import { listCheckpoints, restorePoints } from './checkpoint-files.ts';

/** Whether an error says that the database is damaged or lost, so that a restore is the remedy. */
export function isDamage(error: unknown): boolean {
  return /^SQLITE_(CORRUPT|NOTADB)/.test(systemCode(error)) || error instanceof DamagedStore;
}

class DamagedStore extends ContinuumError {}

export function recoveryOffer(home: string, { missing = false } = {}): string {
  const [newest] = restorePoints(home);
  const aside = missing ? '' : 'sets it aside and ';
  const afresh = `"continuum restore --empty" ${aside}starts afresh.`;
  if (!newest) {
    const [left] = listCheckpoints(home);
    const here = left
      ? `The newest checkpoint is from before a restore (${left.path}).`
      : 'There is no checkpoint here.';
    return `${here} "continuum restore FILE" ${aside}restores a backup; ${afresh}`;
  }
  const when = newest.time.slice(0, 16).replace('T', ' ');
  return `"continuum restore" ${aside}restores the newest checkpoint, of ${when} UTC (${newest.path}); ${afresh}`;
}

export function damaged(database: string): ContinuumError {
  return new DamagedStore('store', `${database} is damaged, and was left as it is.`, recoveryOffer(dirname(database)));
}

export function lost(database: string): ContinuumError {
  return new DamagedStore('store', `${database} is missing.`, recoveryOffer(dirname(database), { missing: true }));
}

// SQLite reports a quota or a limit on file size as a failed write.
const FULL = /^(SQLITE_(FULL|IOERR_(WRITE|SHMOPEN|SHMSIZE|TRUNCATE))|ENOSPC|EDQUOT|EFBIG)$/;
const READ_ONLY = /^(SQLITE_(READONLY|CANTOPEN|PERM|IOERR)|EROFS|EACCES|EPERM)/;

function diskCode(error: unknown): string {
  const code = systemCode(error);
  // Node's recursive mkdir reports a read-only disk as a missing folder.
  return code === 'ENOENT' && (error as NodeJS.ErrnoException).syscall === 'mkdir' ? 'EROFS' : code;
}

/** Whether an error of SQLite or the system, not yet explained, says that a disk takes no writes. */
export function isUnwritable(error: unknown): boolean {
  return FULL.test(diskCode(error)) || READ_ONLY.test(diskCode(error));
}

/** Turns a failure to write into a cause and a remedy. Any other error passes through. */
export function explainDiskError(error: unknown, folder: string): unknown {
  const code = diskCode(error);
  if (FULL.test(code)) {
    const cause = `The disk that holds ${folder} is full, or refuses to take more (${code}).`;
    return new ContinuumError('store', cause, 'Free some space and try again; what was saved before is safe.');
  }
  if (READ_ONLY.test(code)) {
    const cause = `Cannot write to ${folder}: it is read-only, or its disk is failing (${code}).`;
    return new ContinuumError('store', cause, 'Check its permissions and its disk, and try again.');
  }
  return error;
}

/** Does a write that its caller can do without. False means that the disk did not take it. */
export function writeIfPossible(write: () => void): boolean {
  try {
    write();
    return true;
  } catch (error) {
    if (!isUnwritable(error)) throw error;
    return false;
  }
}

/** Turns a failure of SQLite or the disk into a cause and a remedy. Any other error passes through. */
export function explainStoreError(error: unknown, database: string): unknown {
  if (error instanceof DamagedStore) return error;
  if (isDamage(error)) return damaged(database);
  if (systemCode(error).startsWith('SQLITE_BUSY')) {
    return new ContinuumError('store', 'Another Continuum process is holding the store.', 'Try again in a moment.');
  }
  const { path } = (error ?? {}) as { path?: unknown };
  return explainDiskError(error, dirname(typeof path === 'string' ? path : database));
}
