import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { createRepo } from '../../../../testing/repo.ts';
import { createSandbox } from '../../../../testing/sandbox.ts';

test('a project is found where it was, where it has moved to, and in a clone, but not in a namesake', async () => {
  const { call, index, user } = createSandbox();
  const [shop, namesake] = [createRepo('shop'), createRepo('shop')];
  for (const repo of [shop, namesake]) repo.commit('Keep prices as integer cents');
  await index(shop);
  const locate = async () => (await call('locate', { project: 'shop' })).folders;
  expect(await locate()).toEqual([]);

  const clone = join(user, 'code', 'work', 'shop');
  mkdirSync(dirname(clone), { recursive: true });
  shop.git('clone', '-q', '.', clone);
  renameSync(namesake.dir, join(user, 'code', 'shop'));
  await call('untrack', { project: 'shop' });
  expect(await locate()).toEqual([shop.dir]);

  const moved = join(dirname(shop.dir), 'store');
  renameSync(shop.dir, moved);
  expect(await locate()).toEqual([moved]);
  rmSync(moved, { recursive: true });
  expect(await locate()).toEqual([clone]);
});
