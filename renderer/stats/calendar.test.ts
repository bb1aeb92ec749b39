import { expect, test } from 'vitest';
import { calendarOf } from './calendar.ts';

test('a year is laid out in weeks from Monday, leap day included', () => {
  const leap = calendarOf(2012);
  expect(leap).toHaveLength(366);
  expect(leap[0]).toEqual({ day: '2012-01-01', column: 0, row: 6 });
  expect(leap[59]).toEqual({ day: '2012-02-29', column: 9, row: 2 });
  expect(leap.at(-1)).toEqual({ day: '2012-12-31', column: 53, row: 0 });
  expect(calendarOf(2025)).toHaveLength(365);
});
