import { diffArrays } from 'diff';
import type { Edit } from './unified-diff.ts';

export interface Comparison {
  readonly hunks: Edit[];
  /** For each new line that is an old one, kept or moved, its old number. Both count from 1. */
  readonly origins: ReadonlyMap<number, number>;
}

/** Past so many changed lines a comparison is too slow for a keystroke, and all that differs is one hunk. */
const MOST_EDITS = 1_000;

type Run = { readonly count: number; readonly added?: boolean; readonly removed?: boolean };

function runsOf(old: string[], now: string[]): Run[] {
  const runs = diffArrays(old, now, { maxEditLength: MOST_EDITS });
  if (runs) return runs;
  let [head, tail] = [0, 0];
  const most = Math.min(old.length, now.length);
  while (head < most && old[head] === now[head]) head++;
  while (tail < most - head && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  return [
    { count: head },
    { count: old.length - head - tail, removed: true },
    { count: now.length - head - tail, added: true },
    { count: tail },
  ];
}

/** Compares two versions of a file, whatever their indentation. */
export function compareLines(before: readonly string[], after: readonly string[]): Comparison {
  const [old, now] = [before.map((line) => line.trim()), after.map((line) => line.trim())];
  const [hunks, origins]: [Edit[], Map<number, number>] = [[], new Map()];
  const [gone, come]: [number[], number[]] = [[], []];
  let [from, to, open]: [number, number, Edit | undefined] = [0, 0, undefined];
  for (const { count, added, removed } of runsOf(old, now)) {
    if (!added && !removed) open = undefined;
    else if (!open) hunks.push((open = { line: to + 1, removed: [], added: [] }));
    for (let i = 0; i < count; i++) {
      if (!open) origins.set(++to, ++from);
      else if (removed) {
        open.removed.push(before[from] ?? '');
        gone.push(from++);
      } else {
        open.added.push(after[to] ?? '');
        come.push(to++);
      }
    }
  }
  // Lines that read alike are paired in their order, if as many came as went.
  const sources = Map.groupBy(gone, (at) => old[at]);
  for (const [text, places] of Map.groupBy(come, (at) => now[at])) {
    const same = sources.get(text);
    if (same?.length === places.length) places.forEach((at, i) => origins.set(at + 1, (same[i] ?? 0) + 1));
  }
  return { hunks, origins };
}
