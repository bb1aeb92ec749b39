import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createProject } from '../../../../testing/workflow.ts';
import { pack, unpack } from './pack.ts';
import { allEvents } from './portable.ts';

test('unpacking gives back every byte, whatever the payload holds', () => {
  const title = 'Fix "$&" in C:\\dir';
  const pieces = ['"title":"', '","text":"', '","', '"', '\\', '\n', '\x1e', '\x1f', '\x01', '$1', 'é😀', title];
  const junk = fc.array(fc.constantFrom(...pieces, 'Merge pull request #', 'a long title')).map((all) => all.join(''));
  const memory = fc
    .tuple(junk, junk)
    .map(([a, b]) => JSON.stringify({ title: a, text: a + b, source: { quote: b + a } }));
  fc.assert(
    fc.property(fc.oneof(junk, memory), (payload) => unpack(pack(payload)) === payload),
    { seed: 1, numRuns: 3_000 },
  );
});

test('what was stored stays readable', () => {
  const stored = '\x12Cache prices\x13\x1e.\x163,"date":"2025\x17ab\x18Dev\x19\x1a\x1e\x1b\x1c}';
  expect(JSON.parse(unpack(stored))).toEqual({
    ...{ kind: 'change', confidence: 1, title: 'Cache prices', text: 'Cache prices.', sentiment: 'neutral' },
    ...{ wording: 3, date: '2025', origin: 'rules', tags: [], primary: true },
    source: { type: 'commit', commit: 'ab', author: 'Dev', files: [], quote: 'Cache prices' },
  });
});

test('the events of a commit take little more than half of their JSON, and keep their words', async () => {
  const { repo, core, index } = await createProject();
  repo.commit('Round the prices of the basket', { 'src/basket.ts': 'export const digits = 2;\n' });
  await index();
  const stored = core.store
    .sql<string>("SELECT payload FROM events WHERE payload LIKE '%of the basket%'")
    .pluck()
    .all();
  const whole = [...allEvents(core.store)].flatMap(({ payload }) =>
    payload?.includes('of the basket') ? payload : [],
  );
  expect(stored.length).toBe(2);
  expect(stored.join('').length / whole.join('').length).toBeLessThan(0.6);
});
