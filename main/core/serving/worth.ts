import { BANDS } from '../../../shared/confidence.ts';
import { fileRole } from '../extract/files.ts';
import type { MemoryState } from '../memories/state.ts';

/** Whether a memory may be handed on as something that holds. */
export function isServable(memory: MemoryState): boolean {
  const { status, noise, confidence, closed, kind } = memory;
  const stands = status === 'active' || status === 'stale';
  return stands && !noise && confidence >= BANDS.inferred && !closed && kind !== 'question';
}

export const isStated = ({ origin }: MemoryState): boolean => origin !== 'rules';

const CHORE_FILE = /(^|\/)(\.[^/]+|ci|benchmarks?|benchsuite|examples?|scripts)(\/|$)/;
const CHORE_TITLE =
  /^(?:docs?|tests?|ci|chore|style|build|release|changelog|readme)\b|\b(?:typos?|changelog|lint\w*|clippy|docstrings?)\b/i;

/** Work on docs, tests and CI seldom holds what a newcomer to the code must know. */
export function isChore(memory: MemoryState): boolean {
  if (isStated(memory)) return false;
  const { path, files } = memory.source;
  const touched = path ? [path] : files;
  const isCode = (file: string): boolean => fileRole(file) === 'code' && !CHORE_FILE.test(file);
  return CHORE_TITLE.test(memory.text.slice(0, 60)) || (touched.length > 0 && !touched.some(isCode));
}

/** What a memory is worth to someone who knows nothing of the code yet, on top of its activation. */
export function generalWorth(memory: MemoryState): number {
  if (isStated(memory)) return memory.origin === 'document' ? 0 : 0.5;
  // A rule in a code comment binds the lines beside it, so it is not the lasting law that its kind suggests.
  const isLocal = memory.source.path !== undefined;
  const isThin = memory.text.length < 70 || (memory.kind === 'rejected' && !memory.reason);
  return (isChore(memory) ? -2 : 0) + (isLocal ? -0.5 : 0) + (isThin ? -1 : 0) + (memory.branch ? -0.5 : 0);
}
