import { expect, test } from 'vitest';
import { mergeLate } from './results.ts';

const rows = (ids: string) => [...ids].map((id) => ({ id, project: 'shop', text: id, date: '2025-01-01' }));

test('late results take over the list, but never move a row that the user went to', () => {
  expect(mergeLate(rows('abc'), rows('xba'), 0, false)).toEqual(rows('xba'));
  expect(mergeLate(rows('abc'), rows('xba'), 1, true)).toEqual(rows('abx'));
});
