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

/** Someone wrote it in order to be remembered, which cannot be said of each paragraph of a document. */
export const isNote = (memory: MemoryState): boolean => isStated(memory) && memory.origin !== 'document';

const CHORE_FILE = /(^|\/)(\.[^/]+|ci|benchmarks?|benchsuite|examples?|scripts|requirements|docs?)(\/|$)/;
const CHORE_TITLE =
  /^(?:docs?|tests?|ci|chore|style|build|release|changelog|readme)\b|\b(?:typos?|changelog|lint\w*|clippy|docstrings?|docs?|documentation|examples?|pre-commit|comments?|tests|tox|badges?)\b/i;

export const isCode = (file: string): boolean => fileRole(file) === 'code' && !CHORE_FILE.test(file);

/** Work on docs, tests and CI seldom holds what a newcomer to the code must know. */
export function isChore(memory: MemoryState): boolean {
  if (isStated(memory)) return false;
  const { path, files } = memory.source;
  const touched = path ? [path] : files;

  return (
    CHORE_TITLE.test(memory.text.slice(0, 100).split('. ', 1)[0] ?? '') || (touched.length > 0 && !touched.some(isCode))
  );
}

const LEANS =
  /^(?:but|and|so|also|then|however|it|its|this|that|these|they|i|imo|we also|otherwise|instead|here|note that)\b/i;

/** A sentence that the rules lifted from the middle of a message may make no sense without the rest. */
export function standsAlone(memory: MemoryState): boolean {
  return isStated(memory) || memory.primary === true || !LEANS.test(memory.text);
}

/** What a memory is worth to someone who knows nothing of the code yet, on top of its activation. */
export function generalWorth(memory: MemoryState): number {
  if (isStated(memory)) return memory.origin === 'document' ? 0 : 0.5;
  const doubts: readonly (readonly [boolean, number])[] = [
    [isChore(memory), 2],
    [!standsAlone(memory), 2],
    [memory.text.length < 70 || (memory.kind === 'rejected' && !memory.reason), 1],
    // An aside or a code comment binds the lines beside it, so it is not the lasting law that its kind suggests.
    [!memory.primary && !memory.derived, memory.kind === 'constraint' ? 1.2 : 0.5],
    [memory.branch !== null, 0.5],
  ];
  return -doubts.reduce((sum, [holds, cost]) => sum + (holds ? cost : 0), 0);
}
