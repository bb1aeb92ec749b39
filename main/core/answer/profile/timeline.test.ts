import { expect, onTestFinished, test, vi } from 'vitest';
import { contract } from '../../../../shared/contract/index.ts';
import type { TimelineItem } from '../../../../shared/contract/insights.ts';
import { createRepo } from '../../../../testing/repo.ts';
import { createSandbox } from '../../../../testing/sandbox.ts';
import { record } from '../../base/log/record.ts';
import { requireMemory } from '../../records/memories/read.ts';

const textOf = (item: TimelineItem) => (item.type === 'memory' ? item.memory.text : item.text);

function ticking() {
  let now = Date.parse('2024-01-01T12:00:00Z');
  return { ...createSandbox({ now: () => now }), wait: (days: number) => (now += days * 86_400_000) };
}

test('pages join up into one list, newest first, across months and blocks of the sheet', async () => {
  const { call, core, wait } = ticking();
  const seed = await call('add', { project: 'shop', text: 'Prices are in cents.' });
  const { project, no, id, ...memory } = requireMemory(core, seed.id);
  const written = [id];
  for (let i = 1; i < 600; i++) {
    wait(0.3);
    const text = `Note number ${i} on the shop.`;
    const payload = { ...memory, text, date: new Date(core.now()).toISOString() };
    if (i % 50) record(core, { type: 'memory.added', subject: `m_${i}`, project, payload });
    written.unshift(i % 50 ? `m_${i}` : (await call('journalWrite', { text })).id);
  }
  const seen: string[] = [];
  for (let offset = 0; offset < 700; offset += 77) {
    seen.push(...(await call('timeline', { offset, limit: 77 })).items.map(({ id }) => id));
  }
  expect(seen).toEqual(written);
  const { total, months } = contract.timeline.output.parse(await call('timeline', {}));
  expect(total).toBe(600);
  for (const { month, offset } of months) {
    expect((await call('timeline', { offset, limit: 1 })).items[0]?.date).toContain(month);
  }
  expect((await call('timeline', { kind: 'journal' })).total).toBe(11);
});

test('a chain shows each step, from any of its memories', async () => {
  const { call, wait } = ticking();
  let supersedes: string | undefined;
  for (const text of [
    'Keep sessions in Redis.',
    'Keep sessions in Postgres, not Redis.',
    'Use signed cookies. They need no store.',
  ]) {
    wait(40);
    supersedes = (await call('add', { project: 'shop', text, supersedes })).id;
    await call('timeline', {});
  }
  await call('add', { project: 'shop', text: 'Prices are in cents.' });
  const { items } = await call('timeline', { show: 'evolved' });
  expect(items).toHaveLength(3);
  for (const item of items) {
    expect(item).toMatchObject({
      chain: [
        { label: 'Redis', status: 'superseded' },
        { label: 'Postgres', status: 'superseded' },
        { label: 'Use signed cookies', status: 'active' },
      ],
    });
  }
});

test('filters by project, kind, technology, topic and range, and leaves out noise', async () => {
  const [shop, blog] = [createRepo('shop'), createRepo('blog')];
  shop.commit(
    'Move carts to Redis because the database was too slow',
    { 'cart.py': 'import redis\n' },
    { date: '2023-05-01T10:00:00Z' },
  );
  shop.commit('Add a footer', undefined, { date: '2024-05-01T10:00:00Z' });
  shop.commit('v1.2.3');
  blog.commit('Cache feeds in Redis', { 'requirements.txt': 'redis\n' }, { date: '2024-06-01T10:00:00Z' });
  const { call, index } = createSandbox();
  await index(shop, blog);
  const found = async (filter: object) =>
    (await call('timeline', filter)).items.map((item) => textOf(item).split(' ')[0]);
  expect(await found({})).toEqual(['Cache', 'Add', 'Move']);
  expect(await found({ project: 'shop' })).toEqual(['Add', 'Move']);
  expect(await found({ technology: 'Redis' })).toEqual(['Cache', 'Move']);
  expect(await found({ technology: 'cobol' })).toEqual([]);
  expect(await found({ kind: 'decision' })).toEqual(['Move']);
  expect(await found({ show: 'reasoned' })).toEqual(['Move']);
  expect(await found({ topic: 'footer' })).toEqual(['Add']);
  expect(await found({ topic: 'zzqxv' })).toEqual([]);
  expect(await found({ from: '2024', to: '2024-05' })).toEqual(['Add']);
  expect(await call('timeline', { kind: 'change' })).toMatchObject({
    kinds: [
      { kind: 'decision', count: 1 },
      { kind: 'change', count: 2 },
    ],
    technologies: [{ name: 'Redis', count: 1 }],
  });
});

test('a lesson that a later commit repeats shows when', async () => {
  const repo = createRepo();
  const lesson =
    'Retry webhook calls with back-off\n\nThe provider drops requests during deploys, so we lost payment events.';
  repo.commit(lesson, { 'src/pay.ts': 'retry(pay);\n' }, { date: '2023-01-05T10:00:00Z' });
  repo.commit(lesson, { 'src/refund.ts': 'retry(refund);\n' }, { date: '2023-08-05T10:00:00Z' });
  const { call, index } = createSandbox();
  await index(repo);
  const { items } = await call('timeline', { show: 'evolved' });
  expect(items).toMatchObject([{ reinforcements: [{ date: expect.stringMatching(/^2023-0[18]-05/) }] }]);
});

test('edits and forgetting show at once, also when a new memory takes a freed row', async () => {
  const { call } = createSandbox();
  const first = await call('add', { project: 'shop', text: 'Prices are in cents.', kind: 'fact' });
  const last = await call('add', { project: 'shop', text: 'Carts expire in a day.', kind: 'fact' });
  expect((await call('timeline', { kind: 'fact' })).total).toBe(2);
  await call('edit', { id: first.id, kind: 'constraint' });
  await call('forget', { id: last.id });
  await call('add', { project: 'blog', text: 'Drafts are private.', kind: 'principle' });
  expect((await call('timeline', {})).kinds).toEqual([
    { kind: 'constraint', count: 1 },
    { kind: 'principle', count: 1 },
  ]);
});

test("notes and journal entries have the user's day, also those that were stored in UTC", async () => {
  const { call } = createSandbox({ now: () => Date.parse('2024-12-31T16:00:00Z') });
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv('TZ', 'UTC');
  await call('add', { project: 'shop', text: 'Prices are in cents.' });
  expect((await call('timeline', {})).months).toMatchObject([{ month: '2024-12' }]);
  vi.stubEnv('TZ', 'Asia/Tokyo');
  const { id } = await call('add', { project: 'shop', text: 'Invoices are numbered by year.' });
  await call('journalWrite', { text: 'Closed the books.' });
  const { items, months } = await call('timeline', { from: '2025' });
  expect(items.map(({ date }) => date)).toEqual(Array(3).fill('2025-01-01T01:00:00.000+09:00'));
  expect(months).toEqual([{ month: '2025-01', count: 3, offset: 0 }]);
  vi.stubEnv('TZ', 'America/St_Johns');
  expect((await call('journal', {})).entries[0]?.date).toBe('2024-12-31T12:30:00.000-03:30');
  expect(await call('show', { id })).toMatchObject({ date: '2025-01-01T01:00:00.000+09:00' });
});

test("a year begins at a row of that year, whatever its authors' zones", async () => {
  const repo = createRepo();
  repo.commit('Add the footer', undefined, { date: '2025-01-01T01:00:00+09:00' });
  repo.commit('Add the header', undefined, { date: '2024-12-31T20:00:00-08:00' });
  const { call, index } = createSandbox();
  await index(repo);
  const { items, months } = await call('timeline', {});
  expect(months.map(({ month, offset }) => [month, items[offset]?.date.slice(0, 7)])).toEqual([
    ['2025-01', '2025-01'],
    ['2024-12', '2024-12'],
  ]);
});

test.each([
  [['serde_derive'], 'Drop serde_derive', [], ['serde_derive', 'Drop serde_derive']],
  [['mysql'], 'Replace mysql with postgres', ['postgres'], ['MySQL', 'Postgres']],
  [['serde_yaml'], 'Replace serde_yaml with saphyr', ['saphyr'], ['serde_yaml', 'saphyr']],
])('a chain names the package %s, unless its technology went with it', async (before, title, after, labels) => {
  const [repo, { call, index }] = [createRepo(), createSandbox()];
  const cargo = (names: string[]) => ({
    'Cargo.toml': `[dependencies]\n${['serde', ...names].map((name) => `${name} = "1"\n`).join('')}`,
  });
  repo.commit('Start the shop', cargo([]));
  repo.commit(`Use ${before.join()} for the orders`, cargo(before));
  repo.commit(title, cargo(after));
  await index(repo);
  const [item] = (await call('timeline', { show: 'evolved' })).items;
  expect(item).toMatchObject({ chain: labels.map((label) => ({ label })) });
});
