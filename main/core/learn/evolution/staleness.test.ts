import { expect, test } from 'vitest';
import { CENTS, code, createProject } from '../../../../testing/workflow.ts';

test('lines that are reformatted, renamed, copied or moved are still there; a refactor makes them stale, never superseded', async () => {
  const { repo, about } = await createProject();
  repo.commit(CENTS, { 'price.ts': code('cents') });
  const status = async () => (await about('floats broke')).map((memory) => memory.status);
  await status();
  const wrapped = code('cents').replaceAll(', ', ',\n\t').replaceAll("'", '"').replaceAll(';', '');
  repo.commit('Adopt the house style', { 'price.ts': wrapped });
  expect(await status()).toEqual(['active']);
  repo.commit('Gather the helpers', { 'helpers.ts': code('other') + wrapped });
  await status();
  repo.commit('Split the module', { 'price.ts': null });
  expect(await status()).toEqual(['active']);

  repo.git('checkout', '-qb', 'decimal');
  repo.commit('Refactor the price code', { 'helpers.ts': code('other') + code('amount') });
  expect(await status()).toEqual(['active']);
  repo.git('checkout', '-q', 'main');
  repo.git('merge', '-q', 'decimal');
  expect(await status()).toEqual(['stale']);

  repo.commit('Bring the old code back', { 'money.ts': code('cents') });
  expect(await status()).toEqual(['active']);
});

test('a memory that quotes a comment rests on that comment, and a confirmation outweighs missing lines', async () => {
  const { repo, about, call } = await createProject();
  const comment = '// We flush twice because the driver drops the first write after a reconnect.\n';
  repo.commit('Add the writer', { 'writer.ts': comment + code('flush') });
  await about('');
  repo.commit('Trim the writer', { 'writer.ts': code('flush') });
  const [quoted] = await about('flush twice');
  expect([quoted?.status, (await about('Add the writer'))[0]?.status]).toEqual(['stale', 'active']);
  expect(await call('use', { id: quoted?.id ?? '', how: 'confirmed' })).toMatchObject({ status: 'active' });
});
