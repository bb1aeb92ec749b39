import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { createRepo } from '../../../../testing/repo.ts';
import { createSandbox } from '../../../../testing/sandbox.ts';
import { catchUp } from '../../api/indexing.ts';
import { listCheckouts } from '../../records/projects/checkouts.ts';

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
      text: 'feat: keep prices as integer cents. We store cents because floats broke rounding on invoices.',
      date: '2026-03-04T10:12:00+01:00',
      source: {
        commit,
        files: ['src/price.ts'],
        quote: 'feat: keep prices as integer cents\n\nWe store cents because floats broke\nrounding on invoices.',
      },
      tags: ['typescript'],
    },
  ]);
  expect((await sandbox.index()).projects).toEqual([{ name: 'shop', commits: 0, memories: 0, health: 'ok' }]);
});

function longHistory(count: number) {
  const repo = createRepo();
  const commit = (i: number) => {
    const message = `Add widget number ${i}`;
    return `commit refs/heads/main\ncommitter Dev <dev@example.com> ${1_700_000_000 + i} +0000\ndata ${message.length}\n${message}\nM 644 inline w${i % 20}.txt\ndata ${String(i).length}\n${i}\n`;
  };
  execFileSync('git', ['fast-import', '--quiet'], {
    cwd: repo.dir,
    input: Array.from({ length: count }, (_, i) => commit(i)).join(''),
  });
  return repo;
}

test('a long history is read newest first, is searchable midway, and resumes after an interruption', async () => {
  const stop = new AbortController();
  const sandbox = createSandbox({ notify: (notice) => notice.type === 'progress' && stop.abort() });
  await sandbox.call('track', { paths: [longHistory(700).dir] });
  await expect(catchUp(sandbox.core, listCheckouts(sandbox.core)[0], stop.signal)).rejects.toThrow(/abort/i);

  const [midway] = (await sandbox.call('status', {})).projects;
  expect(midway.commits).toBeGreaterThan(0);
  expect(midway.pending).toBeGreaterThan(0);
  expect(midway.commits + midway.pending).toBe(700);
  const { results } = await sandbox.call('search', { query: '699', mode: 'keyword' });
  expect(results[0]?.text).toBe('Add widget number 699.');

  expect((await sandbox.index()).projects).toMatchObject([{ commits: midway.pending }]);
  expect(await sandbox.memories()).toHaveLength(700);
});
