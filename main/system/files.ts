import { randomUUID } from 'node:crypto';
import {
  chmodSync,
  closeSync,
  existsSync,
  fsyncSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { systemCode } from '../../shared/errors.ts';

/**
 * A path as the disk spells it, past any link, even if its last parts are not there yet. Editors on Windows give `c:\`
 * for `C:\`, and macOS takes `~/code` for `~/Code`. Only the system's own call corrects that.
 */
export function realPath(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
}

const RENAME_TRIES = 10;

/** Windows refuses while a virus scanner or a reader has either file open, which soon passes. */
export function renamePatiently(from: string, to: string, platform = process.platform, rename = renameSync): void {
  for (let tries = 1; ; tries++) {
    try {
      return rename(from, to);
    } catch (error) {
      const isBusy = platform === 'win32' && ['EPERM', 'EACCES', 'EBUSY'].includes(systemCode(error) ?? '');
      if (!isBusy || tries === RENAME_TRIES) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 25 * tries);
    }
  }
}

export function temporaryBeside(path: string): string {
  return `${path}.${randomUUID().slice(0, 8)}.tmp`;
}

/**
 * Replaces a file in one step. A symlink stays a symlink, and an existing file keeps its permissions.
 * A given `temporary` must be on the same disk.
 */
export function writePieces(
  path: string,
  pieces: Iterable<string | Uint8Array>,
  temporary?: string,
  newMode = 0o600,
): void {
  const exists = existsSync(path);
  const target = exists ? realpathSync(path) : path;
  const mode = exists ? statSync(target).mode & 0o7777 : newMode;
  const draft = temporary ?? temporaryBeside(target);
  const file = openSync(draft, 'w', mode);
  try {
    try {
      for (const piece of pieces) writeFileSync(file, piece);
      fsyncSync(file);
    } finally {
      closeSync(file);
    }
    chmodSync(draft, mode);
    renamePatiently(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Replaces a file in one step. A symlink stays a symlink, and an existing file keeps its permissions. */
export function writeAtomically(path: string, content: string | Uint8Array, newMode = 0o600): void {
  writePieces(path, [content], undefined, newMode);
}

export function lineEnd(text: string): string {
  return /\r\n|\r|\n/.exec(text)?.[0] ?? '\n';
}
