import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { RELEASE_NAMES } from '../../testing/release.ts';
import { tempDir } from '../../testing/repo.ts';
import { ROOT } from '../lib/shell.ts';
import { breaks } from './breaks.ts';
import { RELEASES } from './fixtures.ts';
import { formatListing, parseListing, schemaItems } from './listing.ts';
import { readSurface } from './surface.ts';

test('all that a release offered is still offered', async () => {
  const today = await readSurface(ROOT, tempDir());
  expect(RELEASE_NAMES).not.toEqual([]);
  for (const name of RELEASE_NAMES) {
    const released = parseListing(readFileSync(join(RELEASES, name, 'surface.tsv'), 'utf8'));
    expect(breaks(released, today), `since ${name}`).toEqual([]);
  }
});

const shape = {
  id: z.string(),
  note: z.string().optional(),
  mode: z.enum(['a', 'b']).optional(),
  rows: z.array(z.object({ n: z.int() })).optional(),
};

function breaksOf(flow: 'in' | 'out', changes: z.ZodRawShape) {
  const listed = (fields: z.ZodRawShape) => schemaItems('op', flow, z.object(fields).toJSONSchema());
  return breaks(parseListing(formatListing(listed(shape))), listed({ ...shape, ...changes }));
}

test.each([
  ['in', { note: z.string() }, 'op note is now required'],
  ['in', { more: z.string() }, 'op more is new and required'],
  ['in', { mode: z.enum(['a']).optional() }, 'op mode no longer accepts b'],
  ['in', { id: z.enum(['x']) }, 'op id no longer accepts any value'],
  ['in', { id: z.number() }, 'op id no longer accepts string'],
  ['out', { rows: z.array(z.object({})).optional() }, 'op rows [] n is gone'],
  ['out', { id: z.string().optional() }, 'op id may now be absent'],
  ['out', { id: z.string().nullable() }, 'op id may now be null'],
] as const)('a break is named (%s, %#)', (flow, changes, message) => {
  expect(breaksOf(flow, changes)).toEqual([message]);
});

test('additions break nothing', () => {
  const mode = z.enum(['a', 'b', 'c']).optional();
  const more = z.object({ needed: z.string() }).optional();
  expect(breaksOf('in', { id: z.string().nullish(), mode, more })).toEqual([]);
  expect(breaksOf('out', { note: z.string(), mode, more: z.string() })).toEqual([]);
});
