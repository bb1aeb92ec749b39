import { hash } from 'node:crypto';
import type { Range } from '../../base/git/blame.ts';

/**
 * An anchor finds some lines again after they moved: a fingerprint of each, and of a few around them. Fingerprints are
 * too short to give the code away. A `!` marks a line that was the only one of its kind.
 */
const CONTEXT = 3;
const MOST_LINES = 12;
const TELLING_LENGTH = 10;
/** How far a range may have grown by lines that were put into it. */
const GROWTH = 40;

const fingerprint = (line = '\0'): string => hash('sha256', line.replace(/[\s;,'"]/g, ''), 'base64url').slice(0, 4);
const BLANK = fingerprint('');

/** A long range is known by its two ends. */
function offsetsIn(length: number): number[] {
  const all = Array.from({ length: length + 2 * CONTEXT }, (_, i) => i - CONTEXT);
  return all.filter((at) => at < MOST_LINES / 2 || at >= length - MOST_LINES / 2);
}

export function anchorOf(lines: readonly string[], [first, last]: Range): string {
  const counts = Map.groupBy(lines, (line) => fingerprint(line));
  return offsetsIn(last - first + 1)
    .map((offset) => {
      const line = lines[first - 1 + offset];
      const isTelling = counts.get(fingerprint(line))?.length === 1 && (line?.trim().length ?? 0) >= TELLING_LENGTH;
      return `${fingerprint(line)}${isTelling ? '!' : ''}`;
    })
    .join(' ');
}

export interface Anchored {
  readonly range: Range;
  /** It was found by lines of its own that no other code had, and not only by what is around it. */
  readonly sure: boolean;
}

/** Where the lines that were at a range are now. Each fingerprint votes for a start, and a rare one counts for more. */
export function findAnchor(anchor: string, [first, last]: Range, lines: readonly string[]): Anchored | undefined {
  const length = last - first + 1;
  const marks = anchor.split(' ');
  if (length > 1_000_000) return undefined;
  const padded = [undefined, ...lines, undefined].map((line) => fingerprint(line));
  const places = Map.groupBy(padded.keys(), (i) => padded[i]);
  const votes = offsetsIn(length).flatMap((offset, i) => {
    const [mark = '', own] = [marks[i], offset >= 0 && offset < length];
    const found = (mark !== BLANK && places.get(mark.slice(0, 4))) || [];
    const telling = own && mark.endsWith('!');
    return found.map((line) => ({
      line,
      offset,
      own,
      telling,
      landmark: mark.endsWith('!'),
      weight: (telling ? 4 : 1) / found.length,
    }));
  });
  const candidates = [...Map.groupBy(votes, ({ line, offset }) => line - offset)].flatMap(([start, cast]) => {
    const [before, after] = [cast.some(({ offset }) => offset < 0), cast.some(({ offset }) => offset >= length)];
    const sure = cast.some(({ telling }) => telling);
    // Otherwise it takes two signs of three: the lines themselves, both of their sides, and a landmark near them.
    const signs = [cast.some(({ own }) => own), before && after, cast.some(({ landmark }) => landmark)];
    const holds = sure || signs.filter(Boolean).length >= 2;
    const score = cast.reduce((sum, { weight }) => sum + weight, 0);
    return holds && score >= 1 && start >= 1 ? { start, sure, score } : [];
  });
  const [best] = candidates.sort((a, b) => b.score - a.score || Math.abs(a.start - first) - Math.abs(b.start - first));
  if (!best) return undefined;
  const starts = votes
    .filter(
      ({ telling, weight, line, offset }) => telling && weight === 4 && Math.abs(line - offset - best.start) <= GROWTH,
    )
    .map(({ line, offset }) => line - offset);
  const [top = best.start, bottom = best.start] = [starts[0], starts.at(-1)];
  return { range: [Math.max(top, 1), Math.min(Math.max(bottom + length - 1, top), lines.length)], sure: best.sure };
}
