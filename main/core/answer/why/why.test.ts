import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CENTS, code, createProject, QUEUE } from '../../../../testing/workflow.ts';

test('a line leads to its reason past a rename, formatting, ignored commits and uncommitted edits', async () => {
  const { repo, about, call } = await createProject();
  repo.commit(QUEUE, { 'shop.ts': code('queue') });
  repo.commit(CENTS, { 'shop.ts': code('queue') + code('cents') });
  repo.git('mv', 'shop.ts', 'store.ts');
  repo.commit('Rename the module', {});
  const quoted = (code('queue') + code('cents')).replaceAll("'", '"');
  repo.commit('Run prettier', { 'store.ts': quoted });
  const modern = quoted.replaceAll('return finish', 'return await finish');
  const ignored = repo.commit('Apply the async codemod', { 'store.ts': modern });
  repo.commit('Hide the codemod from blame', {
    '.git-blame-ignore-revs': `# codemod\n${ignored}\n${'1'.repeat(40)}\n`,
    '.gitattributes': '*.ts filter=spy diff=spy\n',
  });
  await about('');
  const spy = join(repo.dir, 'ran');
  repo.git('config', 'blame.ignoreRevsFile', 'missing-file');
  for (const setting of ['filter.spy.clean', 'diff.spy.textconv']) repo.git('config', setting, `touch "${spy}"; cat`);
  const why = (lines: string) => call('why', { path: join(repo.dir, 'store.ts'), lines });
  expect((await why('7')).results).toMatchObject([
    { relation: 'wrote', lines: '7', text: expect.stringContaining('floats broke') },
  ]);
  expect((await why('2-7')).results.map(({ lines }) => lines).sort()).toEqual(['2-4', '5-7']);

  repo.write({ 'store.ts': code('draft') + modern });
  expect((await why('7')).results[0]?.text).toContain('server is slow');
  expect(await why('2')).toEqual({ results: [], note: 'Those lines are not committed yet.' });
  expect(existsSync(spy)).toBe(false);
});

test('it tells what was tried there before', async () => {
  const { repo, about, call } = await createProject();
  const limit = (value: string) => ({ 'pool.ts': `${code('pool')}export const size = ${value};\n` });
  repo.commit('Pool connections because the handshake is slow', limit('fixed(10)'));
  repo.commit('Size the pool by the number of cores', limit('cores() * 4'));
  repo.git('revert', '--no-edit', 'HEAD');
  await about('');
  const { results } = await call('why', { path: 'pool.ts', lines: '5' });
  expect(results.map(({ relation, text }) => `${relation} ${text.slice(0, 6)}`)).toEqual([
    'wrote Revert',
    'tried Size t',
    'earlier Pool c',
  ]);
});

test('after a revert of a revert, it gives the first reason', async () => {
  const { repo, about, call } = await createProject();
  repo.commit(QUEUE, { 'mail.ts': code('queue') });
  repo.git('revert', '--no-edit', 'HEAD');
  repo.git('revert', '--no-edit', 'HEAD');
  await about('');
  expect((await call('why', { path: 'mail.ts', lines: '2' })).results).toContainEqual(
    expect.objectContaining({ relation: 'wrote', text: expect.stringContaining('server is slow') }),
  );
});

test('bad places get a cause', async () => {
  const { call, user } = await createProject();
  await expect(call('why', { path: 'origin.txt', lines: '9' })).rejects.toThrow('has only 1 line');
  await expect(call('why', { path: 'origin.txt', lines: '3-1' })).rejects.toThrow('not a range');
  await expect(call('why', { path: 'nothing.ts', project: 'shop' })).rejects.toThrow('has no file nothing.ts');
  await expect(call('why', { path: '../other.ts', project: 'shop' })).rejects.toThrow('is outside shop');
  await expect(call('why', { path: join(user, 'a.ts') })).rejects.toThrow('not in a tracked repository');
});
