import { closeSync, existsSync, openSync, readSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { ContinuumError } from '../../../../shared/errors.ts';
import { explainUnreadable } from '../../base/config/user-file.ts';
import type { Core } from '../../base/core/core.ts';
import { absolutePath } from '../../records/projects/resolve.ts';

/** A file that the user named for output. The data folder's own files are never written over. */
export function outputPath(core: Core, file: string, defaultName: string): string {
  const given = absolutePath(core, file);
  const path = statSync(given, { throwIfNoEntry: false })?.isDirectory() ? join(given, defaultName) : given;
  if (!existsSync(dirname(path))) {
    throw new ContinuumError('not-found', `There is no folder ${dirname(path)}.`, 'Create it, or choose another.');
  }
  const own = absolutePath(core, dirname(path)) === absolutePath(core, core.paths.home);
  if (own && (existsSync(path) || /^(continuum\.db|config\.json)/.test(basename(path)))) {
    throw new ContinuumError('invalid-input', `${path} belongs to the data folder.`, 'Choose another name.');
  }
  if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) {
    throw new ContinuumError('invalid-input', `${path} is not an ordinary file.`, 'Choose another name.');
  }
  return path;
}

/** The first bytes, which tell one kind of file from another. */
export function fileStart(file: string): string {
  let handle: number | undefined;
  try {
    const bytes = Buffer.alloc(32);
    return bytes.toString('latin1', 0, readSync((handle = openSync(file, 'r')), bytes));
  } catch (error) {
    throw explainUnreadable(error, file);
  } finally {
    if (handle !== undefined) closeSync(handle);
  }
}

export function isEncrypted(file: string): boolean {
  return fileStart(file).startsWith('age-encryption.org/');
}

export function isCheckpoint(file: string): boolean {
  return isEncrypted(file) || fileStart(file).startsWith('\x1f\x8b');
}
