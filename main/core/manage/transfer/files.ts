import { closeSync, existsSync, openSync, readSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { ContinuumError } from '../../../../shared/errors.ts';
import { explainUnreadable } from '../../base/config/user-file.ts';
import type { Core } from '../../base/core/core.ts';
import { writeIfPossible } from '../../base/store/errors.ts';
import { absolutePath } from '../../records/projects/resolve.ts';
import { noteCopy } from '../forget/copies.ts';

interface OutputKind {
  /** With its article. */
  readonly name: string;
  /** The name of the file, when a folder is given. */
  readonly defaultName: string;
  recognises(path: string): boolean;
}

/**
 * A file that the user named for output. Unless forced, it replaces only earlier output of its kind. The data
 * folder's own files are never written over.
 */
export function outputPath(core: Core, { file, force }: { file: string; force?: boolean }, kind: OutputKind): string {
  const given = absolutePath(core, file);
  const path = statSync(given, { throwIfNoEntry: false })?.isDirectory()
    ? absolutePath(core, join(given, kind.defaultName))
    : given;
  if (!existsSync(dirname(path))) {
    throw new ContinuumError('not-found', `There is no folder ${dirname(path)}.`, 'Create it, or choose another.');
  }
  const own = absolutePath(core, dirname(path)) === absolutePath(core, core.paths.home);
  if (own && (existsSync(path) || /^(continuum\.db|config\.json)/.test(basename(path)))) {
    throw new ContinuumError('invalid-input', `${path} belongs to the data folder.`, 'Choose another name.');
  }
  const present = statSync(path, { throwIfNoEntry: false });
  if (present?.isFile() === false) {
    throw new ContinuumError('invalid-input', `${path} is not an ordinary file.`, 'Choose another name.');
  }
  if (present?.size && !force && !kind.recognises(path)) {
    const cause = `${path} exists and is not known as ${kind.name} of Continuum's, so it was left as it is.`;
    throw new ContinuumError('conflict', cause, 'Choose another name, or say to replace it (--force).');
  }
  return path;
}

/** Remembers a file for `forget` to name. A data folder that takes no writes must not undo a rescue. */
export function noteOutput(core: Core, path: string): void {
  if (!core.store.db.memory && writeIfPossible(() => noteCopy(core.store, path))) return;
  const text = `${core.paths.home} cannot be written to, so "forget" will not know of the copy in ${path}.`;
  core.notify({ type: 'message', level: 'warning', text });
}

/** The first bytes, which tell one kind of file from another. */
export function fileStart(file: string, length = 32): string {
  let handle: number | undefined;
  try {
    const bytes = Buffer.alloc(length);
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
