import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareLines } from './line-diff.ts';

const undo = (after: readonly string[], { hunks }: ReturnType<typeof compareLines>) =>
  hunks.reduceRight(
    (lines, { line, added, removed }) => lines.toSpliced(line - 1, added.length, ...removed),
    [...after],
  );

test('the hunks undo the edit, and each old line is the origin of at most one that reads the same', () => {
  const lines = fc.array(fc.constantFrom('a', 'b', 'c', 'd', ''), { maxLength: 12 });
  const holds = fc.property(lines, lines, (before, after) => {
    const comparison = compareLines(before, after);
    expect(undo(after, comparison)).toEqual(before);
    for (const [now, then] of comparison.origins) expect(after[now - 1]).toBe(before[then - 1]);
    expect(new Set(comparison.origins.values()).size).toBe(comparison.origins.size);
  });
  fc.assert(holds, { seed: 1 });
});

test('lines keep their origins through an edit that is too large to compare', () => {
  const before = Array.from({ length: 1_500 }, (_, i) => `line ${i + 1}`);
  const after = ['line 1', ...before.slice(1).reverse()];
  const comparison = compareLines(before, after);
  expect([comparison.origins.get(1), comparison.origins.get(2)]).toEqual([1, 1_500]);
  expect(undo(after, comparison)).toEqual(before);
});
