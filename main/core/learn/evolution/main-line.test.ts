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

test('a memory that quotes a comment is stale once the code below has gone too, and a confirmation outweighs that', async () => {
  const { repo, about, call } = await createProject();
  const comment = '// We flush twice because the driver drops the first write after a reconnect.\n';
  repo.commit('Add the writer', { 'writer.ts': code('open') + comment + code('flush') });
  expect((await about('flush twice'))[0]?.verified).toBe(true);
  repo.commit('Trim the comments', { 'writer.ts': code('open') + code('flush') });
  expect(await about('flush twice')).toMatchObject([{ status: 'active', verified: undefined }]);
  repo.commit('Trim the writer', { 'writer.ts': code('open') });
  const [quoted] = await about('flush twice');
  expect([quoted?.status, (await about('Add the writer'))[0]?.status]).toEqual(['stale', 'active']);
  expect(await call('use', { id: quoted?.id ?? '', how: 'confirmed' })).toMatchObject({ status: 'active' });
});

type Project = Awaited<ReturnType<typeof createProject>>;
const warnings = async ({ call }: Project, plan: string) =>
  (await call('check', { plan })).conflicts.map(({ title }) => title);

test('moving sessions from one store to another retires the choice, though the first still serves as a cache', async () => {
  const project = await createProject();
  const { repo, about } = project;
  const redis = (name: string) =>
    `import Redis from 'ioredis';\nexport const ${name} = new Redis({ keyPrefix: '${name}' });\n`;
  repo.commit('Cache the catalogue', { 'src/catalogue.ts': redis('catalogue') });
  repo.commit('Use Redis for sessions\n\nLookups must be fast.', { 'src/sessions.ts': redis('sessions') });
  await about('');
  const move = 'Move sessions from Redis to Postgres';
  repo.commit(`${move}\n\nEvictions signed people out.`, {
    'src/sessions.ts':
      "import { Pool } from 'pg';\nexport const sessions = new Pool().query('select 1 from sessions');\n",
  });
  expect(await about('Redis')).toMatchObject([
    { status: 'superseded' },
    { status: 'active', claims: [{ what: 'Redis', where: 'sessions', local: true, holds: true }] },
  ]);
  expect(await warnings(project, 'use Redis for sessions')).toEqual([move]);
});

test('a rule that the code has since broken is no longer a rule', async () => {
  const project = await createProject();
  const { repo, about } = project;
  const manifest = (tail: string) => `[package]\nname = "shop"\n\n[profile.release]\ndebug = true\n${tail}`;
  repo.commit('Set up the build', { 'Cargo.toml': manifest('panic = "abort"\n') });
  repo.commit("Don't use panic-on-abort\n\nWe must keep backtraces.", { 'Cargo.toml': manifest('') });
  expect(await about('panic-on')).toMatchObject([{ status: 'active', verified: true }]);
  repo.commit('Add a small profile', { 'Cargo.toml': manifest('\n[profile.small]\npanic = "abort"\n') });
  expect(await about('panic-on')).toMatchObject([{ status: 'stale', claims: [{ holds: false }] }]);
  expect(await warnings(project, 'use panic-on-abort')).toEqual([]);
});

test('a patch that lands again is not given up, whatever its second title', async () => {
  const { repo, about } = await createProject();
  const first = repo.commit('Handle every exception', { 'src/errors.ts': code('errors') });
  repo.git('revert', '--no-edit', first);
  expect(await about('Revert')).toMatchObject([{ kind: 'rejected', claims: [{ holds: true }] }]);
  repo.commit('Second attempt at the handler', { 'src/errors.ts': code('errors') });
  expect(await about('Revert')).toMatchObject([{ status: 'superseded', claims: [{ holds: false }] }]);
});

test('a fork of a dependency keeps its decision, and code that is rewritten around a name is not stale', async () => {
  const { repo, about } = await createProject();
  const manifest = (name: string) => `[package]\nname = "shop"\n\n[dependencies]\n${name} = "1"\n`;
  repo.commit('Use mimalloc\n\nThe default allocator is slow.', { 'Cargo.toml': manifest('mimalloc') });
  repo.commit('Sort keys\n\nCaches miss because the order varies.', {
    'src/json.py': 'def dumps(value):\n    return encode(value, sort_keys=config.get("order", True))\n',
  });
  await about('');
  repo.commit('Switch to better-mimalloc', { 'Cargo.toml': manifest('better-mimalloc') });
  repo.commit('Make a provider', { 'src/json.py': null, 'src/provider.py': 'class Provider:\n    sort_keys = True\n' });
  const memories = [...(await about('allocator')), ...(await about('Sort keys'))];
  expect(memories.map(({ status }) => status)).toEqual(['active', 'active']);
});

test('what a squash took back before it landed is marked so', async () => {
  const { repo, about } = await createProject();
  const part = 'Stop decoding parameters, since the path is decoded already';
  repo.commit(`Decode paths (#7)\n\n* ${part}\n\n* Add tests\n\n* Revert "${part}"`, { 'src/path.ts': code('path') });
  expect((await about('Decode paths'))[0]?.reason).toContain(`* [reverted below] ${part}`);
});

test('a fix whose line was rewritten in its own file is a quotation, and is stale once that file has gone', async () => {
  const { repo, about } = await createProject();
  repo.commit('Find feeds', { 'src/finder.go': code('finder') });
  repo.commit('Find JSON feeds by their new type', {
    'src/finder.go': `${code('finder')}"link[type='feed+json']": jsonType,\n`,
  });
  await about('');
  repo.commit('Walk the links once', { 'src/finder.go': `${code('finder')}case "feed+json":\n` });
  expect(await about('JSON')).toMatchObject([{ status: 'active', verified: undefined }]);
  repo.commit('Start afresh', { 'src/finder.go': null });
  expect(await about('JSON')).toMatchObject([{ status: 'stale' }]);
});

test('a new commit neither lists the history nor looks at memories of other files', async () => {
  const { repo, about, core } = await createProject();
  repo.commit(CENTS, { 'price.ts': code('cents') });
  await about('');
  // Either would be mended by a run that looked at it.
  core.store.db.exec(
    `UPDATE traces SET verdict = 'gone' WHERE verdict = 'stands'; UPDATE places SET branch = 'untouched'`,
  );
  repo.commit('Send the mail', { 'mail.ts': code('mail') });
  expect(await about('Send the mail')).toMatchObject([{ verified: true }]);
  const count = (rows: string) => core.store.sql(`SELECT count(*) FROM ${rows}`).pluck().get();
  expect([count("traces WHERE verdict = 'stands'"), count('places WHERE branch IS NULL')]).toEqual([1, 1]);
});
