import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { ContinuumError, systemCode } from '../../../../shared/errors.ts';
import { LIMITS } from '../../../../shared/limits.ts';

const CHUNK_BYTES = 1 << 20;

/**
 * Windows PowerShell writes UTF-16, at times with no mark; then the zero half of each ASCII character shows it.
 * Statistical detectors miss that, and take some valid UTF-8 for Latin-1.
 */
function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return 'utf-16be';
  return 'utf-8';
}

/** The text of a file's bytes that were kept elsewhere. */
export function decodeUserText(bytes: Uint8Array): string {
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

export function explainUnreadable(error: unknown, path: string): unknown {
  const code = systemCode(error);
  if (code === 'ENOENT') return new ContinuumError('not-found', `There is no file ${path}.`, 'Check the path.');
  if (code === 'EISDIR') return new ContinuumError('invalid-input', `${path} is a folder.`, 'Name a file.');
  if (code === 'ERR_ENCODING_INVALID_ENCODED_DATA') {
    return new ContinuumError('invalid-input', `${path} is neither UTF-8 nor UTF-16 text.`, 'Save it as UTF-8.');
  }
  if (!/^E[A-Z]+$/.test(code)) return error;
  return new ContinuumError('invalid-input', `Cannot read ${path} (${code}).`, 'Check the path and its permissions.');
}

/** A file's text piece by piece, without a byte-order mark and with `\n` for every kind of line end. */
export function* streamUserFile(path: string, maxBytes = Infinity): Generator<string> {
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    const { size } = fstatSync(file);
    const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
    let decoder: InstanceType<typeof TextDecoder> | undefined;
    let [held, total] = ['', 0];
    for (let count = -1; count !== 0;) {
      count = readSync(file, buffer);
      if (Math.max(size, (total += count)) > maxBytes) {
        const cause = `${path} is over the limit of ${maxBytes.toLocaleString('en')} bytes.`;
        throw new ContinuumError('too-large', cause, 'Split it or shorten it.');
      }
      const bytes = buffer.subarray(0, count);
      decoder ??= new TextDecoder(encodingOf(bytes), { fatal: true });
      const text = held + decoder.decode(bytes, { stream: count > 0 });
      // A CRLF may straddle two pieces.
      held = count > 0 && text.endsWith('\r') ? '\r' : '';
      yield text.slice(0, text.length - held.length).replace(/\r\n?/g, '\n');
    }
  } catch (error) {
    throw explainUnreadable(error, path);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/** The text of a file that a person edits, the same whichever editor saved it. */
export function readUserFile(path: string, maxBytes: number = LIMITS.userFile): string {
  return [...streamUserFile(path, maxBytes)].join('');
}
