import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createRepo } from '../../testing/repo.ts';
import { createHome } from '../../testing/sandbox.ts';
import { CENTS, code } from '../../testing/workflow.ts';

test('a repository is tracked, indexed, explained, missed and untracked', () => {
  const [repo, { cli, json, user }] = [createRepo(), createHome()];
  repo.commit(CENTS, { 'src/price.ts': code('cents') });
  // One bad path tracks none of them.
  expect(cli('track', repo.dir, user)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('not a git repository'),
  });
  expect(cli('track', join(repo.dir, 'src')).stdout).toBe(`Tracking shop (${repo.dir})\n`);
  expect(json('status').projects).toMatchObject([{ name: 'shop', commits: 0, pending: 1, health: 'ok' }]);
  expect(cli('index', 'SHOP', '--no-vectors').stdout).toBe('shop: 1 new commit, 1 new memory\n');
  expect(cli('why', `${repo.dir}/src/price.ts:2-3`).stdout).toMatch(/Behind this code[^]*floats broke[^]*Lines 2-3/);
  expect(cli('why', `${repo.dir}/src/price.ts:cents`).stdout).toMatch(/floats broke[^]*Lines 1-4/);

  rmSync(repo.dir, { recursive: true });
  expect(cli('index', '--no-vectors')).toMatchObject({ status: 1, stderr: expect.stringContaining('is missing') });
  expect(cli('untrack', 'shop').stdout).toContain('Its memories stay');
  expect(cli('status').stdout).toMatch(/shop +1 +1 .*\(not tracked\)/);
});

test('untracking one clone of two says that the project is still read', () => {
  const [repo, { cli, user }] = [createRepo(), createHome()];
  repo.commit(CENTS, { 'src/price.ts': code('cents') });
  const copy = join(user, 'copy');
  repo.git('clone', '-q', '.', copy);
  cli('track', repo.dir, copy);
  cli('index', '--no-vectors');
  rmSync(copy, { recursive: true });
  expect(cli('untrack', copy).stdout).toBe(`No longer watching ${copy}. shop is still read from ${repo.dir}.\n`);
});
