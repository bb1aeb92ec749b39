import type { FilePatch } from '../../base/git/patch.ts';

// A fingerprint is the hash of four words of code in a row, or of a shorter line. Spacing, quotes, brackets and line
// breaks play no part, so it survives reformatting; nor does the file, so it survives a rename or a move.

const PER_COMMIT = 24;
const SAMPLE = 256;
export const FEW_FINGERPRINTS = 6;
const DOT = 46;
const NEWLINE = 10;

const isDigit = (code: number): boolean => code >= 48 && code <= 57;
const WORD = Uint8Array.from({ length: 128 }, (_, code) => Number(/\w/.test(String.fromCharCode(code))));

/** A small positive integer, which V8 keeps unboxed. 0 is left to mean "none". */
export function mix(a: number, b: number, c: number, d: number): number {
  const sum = Math.imul(Math.imul(Math.imul(a, 0x9e3779b1) + b, 0x85ebca6b) + c, 0xc2b2ae35) + d;
  return Math.imul(sum ^ (sum >>> 15), 0x27d4eb2f) >>> 2 || 1;
}

export function hashText(text: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return mix(0, 0, 0, hash);
}

/** Visits each fingerprint of a text. A firm one lies within one line, so it also survives a line put in beside it. */
export function scanFingerprints(text: string, visit: (fingerprint: number, firm: boolean) => void): void {
  let [a, b, c, word, start, inLine] = [0, 0, 0, 0, -1, 0];
  for (let i = 0; i <= text.length; i++) {
    const code = i < text.length ? text.charCodeAt(i) : NEWLINE;
    if (code > 127 || WORD[code] === 1) {
      if (start < 0) {
        start = i;
        word = 0x811c9dc5;
      }
      word = Math.imul(word ^ code, 0x01000193);
      continue;
    }
    // Version numbers are passed over: an upgrade does not take out the line that chose the dependency.
    if (start >= 0 && !(isDigit(text.charCodeAt(start)) && (code === DOT || text.charCodeAt(start - 1) === DOT))) {
      inLine++;
      if (a !== 0) visit(mix(a, b, c, word), inLine >= 4);
      a = b;
      b = c;
      c = word;
    }
    start = -1;
    if (code !== NEWLINE) continue;
    if (inLine > 0 && inLine < 4) visit(mix(inLine, inLine > 2 ? a : 0, inLine > 1 ? b : 0, c), false);
    inLine = 0;
  }
}

export type Side = 'added' | 'removed';

export function textsOf(patches: readonly FilePatch[], side: Side): string[] {
  return patches.flatMap(({ hunks }) => hunks.map((hunk) => hunk[side].join('\n')));
}

/** The lowest fingerprints, so that every computer takes the same sample. */
export function sampleFingerprints(added: readonly string[], removed: readonly string[]): number[] {
  const [firm, loose]: [number[], number[]] = [[], []];
  for (const text of added)
    scanFingerprints(text, (fingerprint, isFirm) => void (isFirm ? firm : loose).push(fingerprint));
  const lowest = (fingerprints: number[]): Set<number> =>
    new Set(Int32Array.from(fingerprints).sort().subarray(0, SAMPLE));
  const [best, rest] = [lowest(firm), lowest(loose)];
  if (best.size + rest.size === 0) return [];
  for (const text of removed)
    scanFingerprints(text, (fingerprint) => void (best.delete(fingerprint) || rest.delete(fingerprint)));
  return (best.size >= FEW_FINGERPRINTS ? [...best] : [...best, ...rest]).slice(0, PER_COMMIT);
}

/** Every fingerprint on one side of a diff, but for those that are also on the other. */
export function netFingerprints(patches: readonly FilePatch[], side: Side): Set<number> {
  const fingerprints = new Set<number>();
  for (const text of textsOf(patches, side))
    scanFingerprints(text, (fingerprint) => void fingerprints.add(fingerprint));
  const other = textsOf(patches, side === 'added' ? 'removed' : 'added');
  for (const text of other) scanFingerprints(text, (fingerprint) => void fingerprints.delete(fingerprint));
  return fingerprints;
}

/** The share of a sample that is in a set. */
export function shareIn(fingerprints: readonly number[], set: ReadonlySet<number>): number {
  return fingerprints.length === 0
    ? 0
    : fingerprints.filter((fingerprint) => set.has(fingerprint)).length / fingerprints.length;
}
