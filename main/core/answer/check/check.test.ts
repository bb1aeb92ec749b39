import { describe, expect, test } from 'vitest';
import type { Kind } from '../../../../shared/memory.ts';
import { createRepo } from '../../../../testing/repo.ts';
import { createSandbox } from '../../../../testing/sandbox.ts';

const NOTES: [Kind, string][] = [
  ['constraint', 'Never log card numbers, because PCI forbids it.'],
  ['constraint', 'Prices must be stored as integer cents, because floats broke rounding.'],
  ['constraint', 'Do not retry a charge without an idempotency key.'],
  ['rejected', 'We tried Redis for sessions, but evictions signed people out.'],
  ['rejected', 'GraphQL subscriptions for live updates: too hard to scale behind the proxy.'],
  ['decision', 'Use Postgres instead of MongoDB, because orders need transactions.'],
];

async function shop(model: boolean) {
  const box = createSandbox({ model });
  const repo = createRepo();
  repo.commit('Use Docker containers for the sandbox\n\nBecause user code must be isolated.', {
    'src/sandbox.ts': "import Docker from 'dockerode';\nexport const run = (code) => new Docker().run('node', code);\n",
  });
  const swap = repo.commit('Replace Docker with E2B microVMs\n\nBecause cold starts took 30 seconds.', {
    'src/sandbox.ts': "import { Sandbox } from 'e2b';\nexport const run = (code) => Sandbox.create().runCode(code);\n",
  });
  await box.index(repo);
  for (const [kind, text] of NOTES) await box.call('add', { project: 'shop', kind, text });
  const check = async (plan: string) => (await box.call('check', { plan, project: 'shop' })).conflicts;
  return { ...box, repo, swap, check };
}

test('a choice whose code has gone warns, though no commit says so, and two words match them joined', async () => {
  const { repo, index, call } = await shop(false);
  repo.commit('Use a fallback resolver for hostnames', {
    'src/dns.ts': 'export const lookup = (host) => fallbackResolver(host);\n',
  });
  await index();
  const warned = async () => (await call('check', { plan: 'fall back to a resolver for hostnames' })).conflicts.length;
  expect(await warned()).toBe(0);
  repo.commit('Tidy the network layer of the shop', { 'src/dns.ts': null });
  await index();
  expect(await warned()).toBe(1);
});

describe.each([false, true])('with the model: %s', (model) => {
  test('a plan that brings back what was given up gets the reason and the commit', async () => {
    const { check, swap } = await shop(model);
    const expected = [
      { claims: [{ what: 'Docker' }], text: expect.stringContaining('cold starts'), source: { commit: swap } },
    ];
    expect(await check("let's run the sandbox in Docker")).toMatchObject(expected);
    expect(await check('1. Add a settings page\n2. Run user code in Docker\n3. Write the release notes')).toMatchObject(
      expected,
    );
  });

  test('constraints and rejected notes stop what they name, and nothing near them', async () => {
    const { check } = await shop(model);
    for (const [plan, words] of [
      ['log the card number of each failed payment', 'PCI'],
      ['store prices as floats', 'integer cents'],
      ['retry the charge three times', 'idempotency'],
      ['keep sessions in Redis', 'evictions'],
      ['push live updates over GraphQL subscriptions', 'proxy'],
      ['move the orders to MongoDB', 'transactions'],
    ] as const) {
      expect.soft(await check(plan), plan).toMatchObject([{ text: expect.stringContaining(words) }]);
    }
    for (const plan of [
      'add a timeout to the sandbox',
      'run the sandbox on E2B instead of Docker',
      'remove the leftover Docker files',
      'log the order id of each failed payment',
      'store the discount prices as integer cents',
      'show prices on the product page',
      'retry the charge with the same idempotency key',
      'shorten the lifetime of sessions',
      'add an index to the orders table in Postgres',
      'add a dark theme',
    ]) {
      expect.soft(await check(plan), plan).toEqual([]);
    }
  });
});

test('other words for the old way are caught by meaning', async () => {
  const { check } = await shop(true);
  expect(await check('put each sandbox in its own container')).toMatchObject([{ claims: [{ what: 'Docker' }] }]);
  expect(await check('write the full credit card number to the logs')).toMatchObject([{ kind: 'constraint' }]);
});

test('what was brought back, or is no longer a rule, warns no more', async () => {
  const { check, repo, index, call, memories } = await shop(false);
  repo.git('revert', '--no-edit', 'HEAD');
  await index();
  expect(await check('run the sandbox in Docker')).toEqual([]);

  await call('outdate', { id: (await memories()).find(({ text }) => text.includes('PCI'))?.id ?? '' });
  expect(await check('log the card number of each failed payment')).toEqual([]);
});

describe.each([false, true])('notes as people write them, with the model: %s', (model) => {
  test.each([
    ['replace Docker with E2B microVMs', "let's run the sandbox in Docker", 'shut down the Docker host'],
    ['We moved off Heroku to Fly.io.', 'deploy the worker on Heroku', 'deploy the worker on Fly.io'],
    ['WebSockets did not work behind proxies, so we use polling.', 'open a websocket', 'poll less often'],
    ['Use pnpm, not npm or yarn.', 'install it with yarn', 'install it with pnpm'],
    ['We must support Node 18 until June.', 'drop Node 18 support', 'add Node 24 to the matrix'],
    ['Invoices must be immutable.', 'let admins edit invoices', 'let admins download invoices'],
    ['Never store tokens in localStorage.', 'put the token in local storage', 'store the theme in localStorage'],
    ['Never delete accounts.', 'delete idle accounts at night', 'list idle accounts'],
  ])('%s', async (text, risky, harmless) => {
    const { call } = createSandbox({ model });
    const { id } = await call('add', { project: 'shop', text });
    expect((await call('check', { project: 'shop', plan: risky })).conflicts).toMatchObject([{ id }]);
    expect((await call('check', { project: 'shop', plan: harmless })).conflicts).toEqual([]);
  });
});

test('a rule in a commit message holds as one in a note does', async () => {
  const { call, index } = createSandbox({ model: true });
  const repo = createRepo();
  const commit = repo.commit('Never log card numbers\n\nBecause PCI forbids it.', {
    'src/log.ts': 'export const mask = 1;\n',
  });
  await index(repo);
  const check = async (plan: string) => (await call('check', { plan, project: 'shop' })).conflicts;
  expect(await check('write the full credit card number to the logs')).toMatchObject([{ source: { commit } }]);
  expect(await check('log how long each request takes')).toEqual([]);
});

test("a reverted change is known by its title's scope too", async () => {
  const { call, index } = createSandbox();
  const repo = createRepo();
  repo.commit('Start', { 'src/etag.ts': 'export const a = 1;\n' });
  repo.commit('fix(etag): buffer the stream', { 'src/etag.ts': 'export const a = 2;\n' });
  repo.git('revert', '--no-edit', 'HEAD');
  await index(repo);
  const { conflicts } = await call('check', { project: 'shop', plan: 'buffer the stream for the etag' });
  expect(conflicts).toMatchObject([{ why: 'Gave up "buffer the stream in etag".' }]);
});

test('a decision record gives up what its title names, without its headings', async () => {
  const box = createSandbox();
  const repo = createRepo();
  repo.commit('docs', {
    'docs/adr/0001-postgres.md':
      '# Use Postgres instead of SQLite\n\nStatus: Accepted\n\n## Decision\n\nKeep orders in managed Postgres.\n',
  });
  await box.index(repo);
  const { conflicts } = await box.call('check', { plan: 'use SQLite for orders', project: 'shop' });
  expect(conflicts.map(({ why }) => why)).toEqual(['Gave up "SQLite".']);
});

test('all that a plan lists to take out is taken out, and a second deed is still proposed', async () => {
  const { check } = await shop(false);
  for (const plan of [
    'Remove the leftover Vagrant files and Docker from the sandbox',
    'Drop Podman, Vagrant and Docker.',
    'Stop using Podman and the Docker sandbox by default',
  ])
    expect.soft(await check(plan), plan).toEqual([]);
  for (const plan of [
    'Drop Podman and use Docker for the sandbox',
    'Remove Podman, and dockerize the sandbox with Docker',
    'Run the sandbox in Podman and Docker',
  ])
    expect.soft(await check(plan), plan).toMatchObject([{ claims: [{ what: 'Docker' }] }]);
});

test('one word of a long subject does not bring a plan under a requirement', async () => {
  const { call } = createSandbox();
  const text = 'Uploads of scanned supplier invoices with a damaged PDF header or a missing page table must fail.';
  const { id } = await call('add', { project: 'shop', kind: 'constraint', text });
  const check = async (plan: string) => (await call('check', { project: 'shop', plan })).conflicts;
  expect(await check('Show an empty page for unknown products instead of failing')).toEqual([]);
  expect(await check('Accept invoices with a damaged PDF header instead of failing')).toMatchObject([{ id }]);
});
