import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createRemote, joinSync, syncAll, type Device } from '../../../../testing/devices.ts';
import { createSandbox } from '../../../../testing/sandbox.ts';
import { cloneAs, createStarter } from '../../../../testing/starter.ts';

/** It gives no reason, so it is a passage and no memory. */
const comment = (word: string) => `timeout = 9 # the ${word} gateway at the Leeds office\n`;

async function projectsWith(device: Device, query: string) {
  const { results } = await device.call('search', { query, mode: 'exact' });
  return results.filter(({ passage }) => passage).map(({ project }) => project);
}

function isStored({ core }: Device, word: string) {
  const files = readdirSync(core.paths.home).filter((name) => /\.db(-wal)?$/.test(name));
  return files.some((name) => readFileSync(join(core.paths.home, name)).includes(word));
}

test('a separated folder takes its comments along, and the other has its own again', async () => {
  const [shop, device] = [createStarter('shop'), createSandbox()];
  shop.commit('wip', { 'net.py': comment('common') });
  const second = cloneAs(shop, 'second');
  shop.commit('more', { 'own.py': comment('quokka') });
  await device.index(shop, second);
  await device.call('projectSeparate', { path: shop.dir });
  expect(await projectsWith(device, 'quokka')).not.toContain('second');
  await device.index();
  expect(await projectsWith(device, 'quokka')).toEqual(['shop']);
  expect((await projectsWith(device, 'common gateway')).sort()).toEqual(['second', 'shop']);
});

test('a folder that another computer separated takes its comments along', async () => {
  const [shop, remote] = [createStarter('shop'), createRemote()];
  const [desk, laptop] = [await joinSync(remote), await joinSync(remote)];
  shop.git('remote', 'add', 'origin', 'git@example.com:crew/shop.git');
  const second = cloneAs(shop, 'second', 'git@example.com:crew/shop.git');
  second.commit('more', { 'own.py': comment('quokka') });

  await desk.index(shop);
  await syncAll(desk, laptop);
  await laptop.index(second);
  await syncAll(laptop, desk);
  expect(await projectsWith(laptop, 'quokka')).toEqual(['shop']);
  await desk.call('projectSeparate', { path: shop.dir });
  await syncAll(desk, laptop);
  await laptop.index();
  const { projects } = await laptop.call('projects', {});
  const own = projects.find(({ folders }) => folders.length > 0);
  expect(await projectsWith(laptop, 'quokka')).toEqual([own?.name]);
});

test('joined projects have each comment once', async () => {
  const [shop, device] = [createStarter('shop'), createSandbox()];
  shop.commit('wip', { 'net.py': comment('common') });
  const fork = cloneAs(shop, 'fork', 'git@example.com:fork/app.git');
  fork.commit('more', { 'a.txt': 'a' });
  shop.commit('other', { 'b.txt': 'b' });
  await device.index(shop, fork);
  await device.call('projectJoin', { project: 'shop', other: 'fork' });
  await device.index();
  expect(await projectsWith(device, 'common gateway')).toEqual(['shop']);
});

test.each(['amended', 'thrown away'])(
  'a comment that was %s leaves the store, and no restore brings it back',
  async (how) => {
    const [shop, device] = [createStarter('shop'), createSandbox()];
    shop.commit('first', { 'kept.py': comment('kept') });
    shop.commit('wip', { 'net.py': comment('quokka') });
    await device.index(shop);
    const { path } = await device.call('backup', {});
    expect(isStored(device, 'quokka')).toBe(true);
    shop.git('reset', '--hard', 'HEAD~');
    if (how === 'amended') shop.commit('wip', { 'net.py': comment('other') });
    await device.index();
    expect(isStored(device, 'quokka')).toBe(false);
    await device.call('restore', { file: path });
    expect(await projectsWith(device, 'quokka')).toEqual([]);
    expect(isStored(device, 'quokka')).toBe(false);
    expect(await projectsWith(device, 'kept gateway')).toEqual(['shop']);
  },
);
