import { dirname } from 'node:path';
import { ContinuumError, systemCode } from '../../../shared/errors.ts';

/** Turns a failure of SQLite or the disk into a cause and a remedy. Any other error passes through. */
export function explainStoreError(error: unknown, database: string): unknown {
  const code = systemCode(error);
  const folder = dirname(database);
  if (/^SQLITE_(CORRUPT|NOTADB)/.test(code)) {
    return new ContinuumError('store', `${database} is damaged, and was left as it is.`, 'Restore it from a backup.');
  }
  if (code === 'SQLITE_FULL' || code === 'ENOSPC') {
    return new ContinuumError('store', `The disk that holds ${folder} is full.`, 'Free some space and try again.');
  }
  if (/^SQLITE_(READONLY|CANTOPEN|PERM|IOERR)/.test(code)) {
    return new ContinuumError('store', `Cannot write to ${folder} (${code}).`, 'Check its permissions and its disk.');
  }
  if (code.startsWith('SQLITE_BUSY')) {
    return new ContinuumError('store', 'Another Continuum process is holding the store.', 'Try again in a moment.');
  }
  return error;
}
