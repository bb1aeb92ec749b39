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
    renameSync(draft, target);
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
