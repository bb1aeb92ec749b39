import { expect, test } from 'vitest';
import { createRepo } from '../../../testing/repo.ts';
import { createSandbox } from '../../../testing/sandbox.ts';

test('a commit becomes a memory with its evidence, and indexing again adds nothing', async () => {
  const repo = createRepo();
  const commit = repo.commit(
    'feat: keep prices as integer cents\n\nWe store cents because floats broke\nrounding on invoices.\n\nSigned-off-by: Dev <dev@example.com>',
    { 'src/price.ts': 'export const cents = 1;\n' },
    { date: '2026-03-04T10:12:00+01:00' },
  );
  const sandbox = createSandbox();
  await sandbox.index(repo);

  expect(await sandbox.memories()).toMatchObject([
    {
      project: 'shop',
      kind: 'decision',
      status: 'active',
      text: 'Keep prices as integer cents. We store cents because floats broke rounding on invoices.',
      date: '2026-03-04T10:12:00+01:00',
      source: { commit, files: ['src/price.ts'], quote: 'We store cents because floats broke\nrounding on invoices.' },
      tags: ['typescript'],
    },
  ]);
  expect((await sandbox.index()).projects).toEqual([{ name: 'shop', commits: 0, memories: 0, health: 'ok' }]);
});
