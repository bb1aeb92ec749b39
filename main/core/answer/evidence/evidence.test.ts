import { expect, test } from 'vitest';
import { createRepo } from '../../../../testing/repo.ts';
import { createSandbox } from '../../../../testing/sandbox.ts';

test('show gives the whole message, its leads, every file and the hunk that it is about', async () => {
  const { call, index, memories } = createSandbox();
  const repo = createRepo();
  repo.git('remote', 'add', 'origin', 'git@forge.example:team/shop.git');
  const secret = `ghp_${'a1B2'.repeat(9)}`;
  const others = Object.fromEntries(Array.from({ length: 210 }, (_, i) => [`docs/page${i}.md`, `Page ${i}\n`]));
  const message =
    'Lower the gateway timeout (#57)\n\nIt cuts us off at 10 s; see https://status.example/42.\n\nFixes other/bank#3';
  repo.commit(message, {
    ...others,
    '.env': 'GATEWAY_TIMEOUT=hidden\n',
    'src/pay.ts': `const gatewayTimeout = 9;\nconst key = '${secret}';\n`,
  });
  await index(repo);
  const detail = await call('show', { id: (await memories())[0]?.id ?? '', change: true });
  expect(detail).toMatchObject({
    message,
    moreFiles: 0,
    hunk: { path: 'src/pay.ts', text: expect.stringContaining('+const gatewayTimeout = 9;') },
  });
  expect(detail.files).toHaveLength(212);
  expect(detail.pages.map(({ url }) => url)).toEqual([
    'https://forge.example/team/shop/issues/57',
    'https://status.example/42',
    'https://forge.example/other/bank/issues/3',
  ]);
  expect(JSON.stringify(detail)).not.toMatch(new RegExp(`${secret}|hidden`));
});

test('where no reason was written it says so and gives the lead, and a revert says what it took out', async () => {
  const { index, cli, memories } = createSandbox();
  const repo = createRepo();
  repo.commit('Start', { 'pool.ts': 'export const size = 1;\n' });
  repo.commit('Grow the pool on demand (#4707)', {
    'grow.ts': 'export const grow = (pool) => pool.resize(pool.size * 2);\n',
  });
  repo.git('rm', '-q', 'grow.ts');
  repo.git('commit', '-qm', 'Revert PR #4707');
  await index(repo);
  const revert = (await memories()).find(({ title }) => title === 'Revert PR #4707');
  expect(revert?.text).toContain('Grow the pool on demand');
  expect(cli('show', revert?.id ?? '').stdout).toContain('No reason was written; see #4707.');
});

test('search finds journal entries, and they can be opened', async () => {
  const { call } = createSandbox();
  await call('add', { project: 'shop', text: 'The logo is an SVG.' });
  const { id } = await call('journalWrite', { project: 'shop', text: 'Spent the day on the flaky invoice export.' });
  expect((await call('search', { query: 'flaky invoices' })).results).toMatchObject([{ id, project: 'shop' }]);
  expect((await call('search', { query: 'flaky invoices', kind: 'decision' })).results).toEqual([]);
  expect((await call('search', { query: 'the logo of the day' })).results.map((result) => result.id)).not.toContain(id);
  expect(await call('show', { id })).toMatchObject({ message: expect.stringContaining('invoice export') });
});
