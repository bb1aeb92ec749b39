import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createRepo } from '../../../../testing/repo.ts';
import { createSandbox } from '../../../../testing/sandbox.ts';

async function withTests(tests: unknown) {
  const box = createSandbox();
  const repo = createRepo();
  repo.commit('Keep prices as integer cents\n\nBecause floats broke rounding on invoices.');
  await box.index(repo);
  repo.write({ 'continuum.tests.json': `// Checked in CI\n${JSON.stringify({ tests }, null, 2)}` });
  return { ...box, repo };
}

test('expectations pass and fail by what the memories say, with an exit code', async () => {
  const { call, cli, repo } = await withTests([
    { task: 'round prices', must: ['Integer  Cents'], mustNot: 'Docker' },
    { name: 'echo', task: 'round prices in euros', must: 'euros' },
    { task: 'round prices', mustNot: 'floats' },
  ]);
  const run = await call('memoryTests', {});
  expect(run.results).toMatchObject([
    { passed: true },
    { name: 'echo', failures: ['The packet lacks "euros".'] },
    { failures: [expect.stringMatching(/holds "floats", in m_/)] },
  ]);
  expect(cli('test', '--project', 'shop')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('1 passed, 2 failed'),
  });
  repo.write({
    'other.json': JSON.stringify({ tests: [{ task: 'round prices', must: repo.git('rev-parse', '--short', 'HEAD') }] }),
  });
  expect(cli('test', join(repo.dir, 'other.json')).status).toBe(0);
});

test.each([
  [[], /no test/],
  [[{ task: 'round prices' }], /needs "must" or "mustNot"/],
  [[{ task: 'round prices', must: 'cents', mustnot: 'floats' }], /line 4.*mustnot/],
])('a file with the tests %j, which could not fail, is refused', async (tests, cause) => {
  await expect((await withTests(tests)).call('memoryTests', {})).rejects.toThrow(cause);
});

test('ablation shows what leaves the packet and which tests break, and changes nothing', async () => {
  const { call, memories } = await withTests([
    { name: 'needs it', task: 'round prices', must: 'integer cents' },
    { name: 'does not', task: 'round prices', must: 'half up' },
    { name: 'fails anyway', task: 'round prices', must: 'euros' },
  ]);
  const [{ id }] = (await memories()) as [{ id: string }];
  await call('add', { project: 'shop', text: 'Round prices half up, because the tax office does.' });
  const before = await memories();
  expect(await call('ablate', { id, task: 'round prices' })).toMatchObject({
    removed: [{ id }],
    added: [],
    tests: { total: 3, broken: [{ name: 'needs it' }] },
  });
  expect(await memories()).toEqual(before);
  expect((await call('packets', {})).packets).toEqual([]);
});
