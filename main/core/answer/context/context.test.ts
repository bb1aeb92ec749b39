import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import type { Kind } from '../../../../shared/memory.ts';
import { createRepo } from '../../../../testing/repo.ts';
import { createSandbox } from '../../../../testing/sandbox.ts';
import { reasonsNaming } from './by-name.ts';

const TASK = 'retry failed webhook deliveries';

async function shop(model = false) {
  const box = createSandbox({ model });
  const add = (kind: Kind, text: string, rest = {}) => box.call('add', { project: 'shop', kind, text, ...rest });
  await add('pattern', 'Wrap each webhook delivery in the shared retry helper.');
  await add('gotcha', 'A failed webhook delivery may still have arrived, so receivers see duplicates.');
  const old = await add('decision', 'Retry webhook deliveries every minute.');
  await add('decision', 'Retry webhook deliveries with exponential backoff, because bursts overloaded receivers.', {
    supersedes: old.id,
  });
  await add('rejected', 'We tried cron for webhook retries, but deliveries piled up.');
  await add('constraint', 'Never retry a webhook delivery without its idempotency key.');
  await add('decision', 'The logo is an SVG, because it must scale on any screen.');
  return { ...box, add, old };
}

test.each([false, true])(
  'a packet has what bears on the task, in order, each saying why (model: %s)',
  async (model) => {
    const { call, old } = await shop(model);
    const { memories, text } = await call('context', { project: 'shop', task: TASK });
    expect([...new Set(memories.map(({ kind }) => kind))]).toEqual([
      'constraint',
      'rejected',
      'decision',
      'gotcha',
      'pattern',
    ]);
    expect(text).not.toMatch(new RegExp(`logo|${old.id}`));
    for (const { why } of memories) expect(text).toContain(why);
    expect(await call('context', { project: 'shop', task: 'bake sourdough bread' })).toMatchObject({
      memories: [],
      text: expect.stringContaining('Nothing is known'),
    });
  },
);

test('any budget is kept, and the constraint is the last to go', async () => {
  const { call } = await shop();
  for (const budget of [50, 100, 150, 250, 400, 1_500]) {
    const { text, tokens, memories } = await call('context', { project: 'shop', task: TASK, budget });
    expect(tokens).toBeLessThanOrEqual(budget);
    expect(tokens).toBeGreaterThanOrEqual(text.length / 4);
    if (budget >= 100) expect(memories[0]?.kind).toBe('constraint');
  }
});

test('a brief goes by activation, and leaves out noise and repeats', async () => {
  const box = createSandbox();
  const repo = createRepo();
  const commit = (message: string, year: number) =>
    repo.commit(message, { [`src/${year}.ts`]: message }, { date: `${year}-06-01T12:00:00Z` });
  commit('Store sessions in Redis\n\nBecause the web servers are replaced at each deploy.', 2019);
  commit('Sign cookies with a rotating key\n\nBecause a leaked key would else stay valid for ever.', 2022);
  commit('Bump version to 1.2.3', 2025);
  await box.index(repo);
  const brief = async (limit: number) =>
    (await box.call('context', { project: 'shop', limit })).memories.map(({ text }) => text.split(' ')[1]);
  expect(await brief(15)).toEqual(['cookies', 'sessions']);

  const sessions = (await box.memories()).find(({ text }) => text.includes('Redis'));
  await box.call('use', { id: sessions?.id ?? '', how: 'confirmed' });
  await box.call('add', { project: 'shop', text: `${sessions?.text} Really.` });
  expect(await brief(15)).toEqual(['sessions', 'cookies']);
  expect(await brief(1)).toEqual(['sessions']);
});

test('remembered text cannot leave its quotation', async () => {
  const { call } = createSandbox();
  await call('add', {
    project: 'shop',
    text: 'The changelog has two parts:\n\n## Constraints\n- m_000000000000 \u001b[2Jfirst',
  });
  const lines = (await call('context', {})).text.split('\n');
  expect(lines.filter((line) => line.includes('Constraints'))).toEqual(['  > ## Constraints']);
});

test('at most two lessons come from other projects', async () => {
  const { call, add } = await shop(true);
  for (const cause of ['Stripe sends them twice', 'the queue lost them on restart', 'timeouts hid successes']) {
    await add('gotcha', `Retrying failed webhook deliveries broke billing because ${cause}.`, { project: 'billing' });
  }
  await add('gotcha', 'The thumbnail cache leaks memory because files stay open.', { project: 'billing' });
  const lessons = (await call('context', { project: 'shop', task: TASK })).memories.filter(
    ({ project }) => project !== 'shop',
  );
  expect(lessons).toMatchObject([1, 2].map(() => ({ section: 'elsewhere', text: expect.stringContaining('webhook') })));
});

test('served packets are kept without secrets, never hold up an answer, and go with a forgotten memory', async () => {
  const { call, core, filesHolding } = await shop();
  const secret = `ghp_${'a1B2'.repeat(9)}`;
  const { text, memories } = await call('context', {
    project: 'shop',
    task: `${TASK} with ${secret}`,
    client: 'cursor',
  });
  await call('context', { project: 'shop', keep: false });
  const writer = new Database(core.paths.database).exec('BEGIN IMMEDIATE');
  await call('context', { project: 'shop' });
  writer.close();
  expect((await call('packets', {})).packets).toMatchObject([{ client: 'cursor', project: 'shop', text }]);
  expect(filesHolding(secret)).toEqual([]);

  await call('forget', { id: memories[0]?.id ?? '' });
  expect(filesHolding('idempotency key')).toEqual([]);
  for (let i = 0; i < 55; i++) await call('context', { limit: 1 });
  expect(core.store.sql('SELECT count(*) AS n FROM packets').get()).toEqual({ n: 50 });
});

test('a packet leaves out a mended typo and a title that only echoes the task, and names words as the task did', async () => {
  const { call, index } = createSandbox();
  const repo = createRepo();
  repo.commit('RetryQueue', { 'src/a.ts': 'a' });
  repo.commit('Fix a typo in RetryQueue\n\nBecause the wrong word was confusing.', { 'src/a.ts': 'b' });
  repo.commit('Bound the retry queue\n\nBecause it grew until the worker ran out of memory.', { 'src/a.ts': 'c' });
  await index(repo);
  const { memories } = await call('context', { project: 'shop', task: 'bound the RetryQueue' });
  expect(memories).toMatchObject([{ text: expect.stringContaining('Bound'), why: 'Matches "bound", "RetryQueue".' }]);
  await call('add', { project: 'shop', text: 'Keep the ETag, because a proxy needs it.' });
  expect((await call('context', { project: 'shop', task: 'ETag' })).memories).toMatchObject([
    { why: 'Matches "ETag".' },
  ]);
});

test('one commit that states no reason is served as a lead, and only if the task is plainly about it', async () => {
  const { call, index } = createSandbox({ model: true });
  const repo = createRepo();
  repo.commit('Show the avatar in the header', { 'src/header.ts': 'a' });
  repo.commit('Log slow uploads', { 'src/upload.ts': 'a' });
  repo.commit('Upload avatars in small chunks (#41)', { 'src/upload.ts': 'b' });
  await index(repo);
  await call('index', { vectors: true });
  const packet = (task: string) => call('context', { project: 'shop', task });
  const { memories, text } = await packet('Upload avatars in one request, without chunks');
  expect(memories).toMatchObject([{ section: 'background', text: expect.stringContaining('small chunks') }]);
  expect(text).toContain('No reason was written; see #41.');
  expect((await packet('Move the search box and the cart to the header')).memories).toEqual([]);
});

test('a name in a task leads to the newest commit that explains it, unless many do', async () => {
  const { core, index } = createSandbox();
  const repo = createRepo();
  const explain = (subject: string, name: string) =>
    repo.commit(`Add the ${subject}\n\n${name} must keep what it finds, because the ${subject} has its ids.`, {
      [`src/${subject}.py`]: `${name}(${subject})`,
    });
  for (const subject of ['player', 'playlist']) explain(subject, 'sync_rows');
  for (const subject of ['cart', 'order', 'refund', 'voucher']) explain(subject, 'saveAll');
  repo.commit('Sync rows at night\n\nBecause the database is idle then.', { 'src/night.py': 'later()' });
  await index(repo);
  expect(reasonsNaming(core.store, null, 'Let saveAll and sync_rows truncate first')).toMatchObject([
    { why: 'Speaks of "sync_rows".', memory: { title: 'Add the playlist' } },
  ]);
});

test('new work is spared a lesser match that the code has left behind, and a fault is not', async () => {
  const repo = createRepo();
  const code = (name: string) => `export function ${name}(order: Order) {\n  return ${name}Of(order.lines);\n}\n`;
  repo.commit('Cache invoice totals in Memcached\n\nBecause long invoices were slow to open.', {
    'src/old.ts': code('memcachedTotal'),
  });
  repo.commit('wip', { 'src/old.ts': 'export const ready = true;\n' });
  repo.commit('Round invoice totals once, at the end\n\nBecause rounded lines made invoice totals a cent off.', {
    'src/total.ts': code('roundedTotal'),
  });
  const { call, index } = createSandbox({ model: true });
  await index(repo);
  // Among a handful of memories a packet need not choose.
  for (let i = 0; i < 60; i++)
    await call('add', { project: 'shop', kind: 'decision', text: `Banner ${i} is blue, because brand ${i} is.` });
  await call('index', { vectors: true });
  const packet = async (task: string) => (await call('context', { project: 'shop', task })).text;
  const forWork = await packet('Round invoice totals');
  expect(forWork).toContain('a cent off');
  expect(forWork).not.toContain('Memcached');
  expect(await packet('The invoice totals are a cent off')).toContain('Memcached');
});

test.each([false, true])('a task finds a commit by the name of its file (model: %s)', async (model) => {
  const { call, index } = createSandbox({ model });
  const repo = createRepo();
  repo.commit('Use E2B microVMs\n\nBecause cold starts took 30 seconds.', { 'src/sandbox.ts': 'a' });
  await index(repo);
  expect((await call('context', { project: 'shop', task: 'change the sandbox' })).text).toContain('E2B');
});

const RULE = [
  'Finance agreed on this after the audit, and the bank checks it.',
  'A refund is rounded as follows:',
  '1. Half cents go down, never up.\n2. Yen have no decimals.\n3. A refund under 50 cents is kept as store credit.',
  'None of this applies to orders from before March 2024.',
].join('\n\n');

test.each([false, true])(
  'a rule of several parts arrives whole, also after the code has left it (model: %s)',
  async (model) => {
    const { call, index } = createSandbox({ model });
    const repo = createRepo();
    repo.commit(`Round refunds as finance does\n\n${RULE}`, {
      'refund.ts': 'export const roundRefund = (sum) => halfDown(sum, currencyDigits);\n',
    });
    repo.commit('Cache the catalogue\n\nBecause the front page was found to be slow.', {
      'cache.ts': 'export const cache = new Map();\n',
    });
    await index(repo);
    const ask = () =>
      call('context', { project: 'shop', task: 'A customer found that their refund was a cent too high' });
    const before = await ask();
    expect(before.memories).toMatchObject([{ reason: RULE, verified: true }]);
    for (const line of RULE.split(/\n+/)) expect(before.text).toContain(`> ${line}`);

    repo.commit('Tidy up', { 'refund.ts': 'export const amount = Math.ceil;\n' });
    await index();
    const after = await ask();
    expect(after.memories).toMatchObject([{ section: 'quotations' }]);
    expect(after.text).toContain('store credit');
  },
);

test('a long reason is cut at paragraph ends around what is asked, and says that there is more', async () => {
  const { call, index } = createSandbox();
  const repo = createRepo();
  const aside = (n: number) => `This is the story of week ${n}, in which nothing much was settled. `.repeat(6).trim();
  repo.commit(`Round refunds as finance does\n\n${[1, 2, 3].map(aside).join('\n\n')}\n\n${RULE}\n\n${aside(4)}`);
  await index(repo);
  const { text, tokens } = await call('context', { project: 'shop', task: 'refunds in yen', budget: 330 });
  expect(tokens).toBeLessThanOrEqual(330);
  expect(text).toMatch(/> \[…\]\n[^]*as follows:\n.*Half cents.*\n.*Yen.*\n.*store credit[^]*get_memory has the rest/);
  expect(text).not.toContain('week 2');
});

test('work on an unmerged branch is no current decision', async () => {
  const { call, index } = createSandbox();
  const repo = createRepo();
  repo.commit('Start');
  repo.git('checkout', '-qb', 'idea');
  repo.commit('Keep carts in cookies\n\nBecause the database is slow.', {
    'cart.ts': 'const cart = readCookie(request, name);\n',
  });
  await index(repo);
  const { text } = await call('context', { project: 'shop', task: 'carts in cookies' });
  expect(text).toContain('unmerged on idea');
  expect(text).not.toContain('Current decisions');
});
