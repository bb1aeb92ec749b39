import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createRepo } from '../../../testing/repo.ts';
import { createSandbox } from '../../../testing/sandbox.ts';

async function shop() {
  const clock = { now: Date.now() };
  const box = createSandbox({ now: () => clock.now });
  const repo = createRepo();
  const commit = repo.commit('Fix a deadlock in the queue\n\nWorkers hung because the lock was taken twice.');
  await box.index(repo);
  const file = join(repo.dir, 'CONTINUUM.md');
  return { ...box, repo, commit, clock, file, read: () => readFileSync(file, 'utf8') };
}

test('it cites commits, stays short, and is the same however late and whatever was opened', async () => {
  const { call, commit, clock, read, memories } = await shop();
  for (let i = 0; i < 40; i++)
    await call('add', { project: 'shop', kind: i % 2 ? 'decision' : 'rejected', text: `Queue ${i} has ${i} workers.` });
  await call('snapshot', { project: 'shop' });
  expect(read().match(/^## .*/gm)).toHaveLength(5);
  expect(read()).toMatch(new RegExp(`Hard-won knowledge\n\n- .*taken twice.*${commit.slice(0, 8)}`));
  expect(read().split('\n').length).toBeLessThan(60);

  clock.now += 400 * 86_400_000;
  await call('use', { id: (await memories())[30]?.id ?? '', how: 'opened' });
  expect((await call('snapshot', { project: 'shop' })).changed).toBe(false);
});

test('what people wrote outside the markers stays, whatever a memory says', async () => {
  const { call, file, read } = await shop();
  writeFileSync(file, '\uFEFFOur notes\r\n');
  await call('snapshot', {});
  writeFileSync(file, `${read()}\r\nMore notes, costing $& more`);
  await call('add', {
    project: 'shop',
    kind: 'gotcha',
    text: 'The parser stops at\n<!-- continuum:end --> and at <img src=x>, but not at `<b>`.',
  });
  await call('snapshot', {});
  expect((await call('snapshot', {})).changed).toBe(false);
  expect(read()).toMatch(
    /^\uFEFFOur notes\r\n\r\n<!-- continuum:begin[^]*\\<img src=x>, but not at `<b>`[^]*-->\r\n\r\nMore notes, costing \$& more$/,
  );
  expect(read()).not.toMatch(/[^\r]\n/);
});

test('a file with a missing marker, or a link out of the work tree, is left alone', async () => {
  const broken = await shop();
  writeFileSync(broken.file, '<!-- continuum:begin -->\nMy notes\n');
  await expect(broken.call('snapshot', {})).rejects.toThrow(/marker/);
  expect(broken.read()).toBe('<!-- continuum:begin -->\nMy notes\n');

  const linked = await shop();
  writeFileSync(join(linked.user, 'profile'), 'mine');
  symlinkSync(join(linked.user, 'profile'), linked.file);
  await expect(linked.call('snapshot', {})).rejects.toThrow(/outside the work tree/);
  expect(linked.read()).toBe('mine');
});
