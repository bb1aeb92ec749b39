import { expect, test } from 'vitest';
import { judgeClaim } from './verdicts.ts';

test('a thing whose name is nowhere is not back, whatever one probe finds by chance', () => {
  expect(judgeClaim({ names: [false], absent: [true] })).toBe('absent');
  expect(judgeClaim({ names: [true], absent: [true] })).toBe('back');
});
