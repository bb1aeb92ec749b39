import { mkdirSync, openSync, statSync, truncateSync } from 'node:fs';
import { dirname } from 'node:path';
import { logFiles, type Paths } from '../../../system/paths.ts';

const MAX_BYTES = 128 * 1024;

/** Native code writes straight to the descriptor, so the file cannot be rotated; it starts afresh instead. */
export function capModelStderr(paths: Paths): void {
  const { model } = logFiles(paths);
  try {
    if (statSync(model).size > MAX_BYTES) truncateSync(model);
  } catch {
    // There is none.
  }
}

/** A file, since the model outlives whoever starts it. If there can be none, the model runs without. */
export function openModelStderr(paths: Paths): number | undefined {
  const { model } = logFiles(paths);
  capModelStderr(paths);
  try {
    mkdirSync(dirname(model), { recursive: true, mode: 0o700 });
    return openSync(model, 'a', 0o600);
  } catch {
    return undefined;
  }
}
