import { expect, test } from 'vitest';
import { code, createProject } from '../../../../testing/workflow.ts';
import { activation, baseLevel, clearsThreshold } from '../../records/memories/activation.ts';
import { readMemory } from '../../records/memories/read.ts';
import type { MemoryState } from '../../records/memories/state.ts';

const JITTER = 'Always add jitter to retries, because clients that retry in step overload the server.';
const DAY = 86_400_000;

test('the same lesson in independent commits is one memory, until one of them is reverted', async () => {
  const { repo, about, call } = await createProject();
  const first = repo.commit(`Spread the retries\n\n${JITTER}`, { 'pay.ts': code('pay') });
  const second = repo.commit(`Spread retries out\n\n${JITTER}`, { 'mail.ts': code('mail') });
  const [lesson, ...rest] = await about('jitter');
  expect([lesson, rest]).toMatchObject([
    { reinforced: 1, source: { commit: first }, sources: [{ commit: second }] },
    [],
  ]);
  expect((await call('list', { commit: second })).memories).toMatchObject([{ id: lesson?.id }]);

  repo.git('revert', '--no-edit', first);
  expect(await about('jitter')).toMatchObject([
    { status: 'superseded', reinforced: 0 },
    { status: 'active', reinforced: 0, source: { commit: second } },
  ]);
});

test('two decisions that share a reason stay two', async () => {
  const { repo, about } = await createProject();
  for (const thing of ['prices', 'weights'])
    repo.commit(`Store ${thing} as integers because floats broke rounding on invoices`, {
      [`${thing}.ts`]: code(thing),
    });
  expect(await about('integers')).toMatchObject([{ reinforced: 0 }, { reinforced: 0 }]);
});

test('another number, a moved comment and the opposite rule reinforce nothing; the opposite goes to review', async () => {
  const { repo, about, call } = await createProject();
  for (const seconds of [30, 60])
    repo.commit(`Set the upload timeout to ${seconds} seconds because large files stall on slow links`);
  const comment = '// We flush twice because the driver drops the first write after a reconnect.\n';
  repo.commit('Add the writer', { 'writer.ts': comment + code('flush') });
  repo.commit('Reword the note', { 'writer.ts': comment.replace('We flush', 'Flush') + code('flush') });
  repo.commit('Reword it again', { 'writer.ts': comment.replace('We flush', 'So flush') + code('flush') });
  repo.commit('Always retry failed payments because the gateway is flaky');
  repo.commit('Never retry failed payments because the gateway is flaky');
  expect((await about('')).filter(({ reinforced }) => reinforced > 0)).toEqual([]);
  expect(await about('lush twice')).toMatchObject([{ status: 'active' }]);
  expect(await about('upload timeout')).toHaveLength(2);
  const { pending } = await call('review', {});
  expect(pending).toMatchObject([{ type: 'contradiction' }]);
  await call('decide', { id: pending[0]?.id ?? '', accept: true });
  expect(await about('retry failed')).toMatchObject([{ status: 'superseded' }, { status: 'active' }]);
});

test.each([true, false])('two opposite notes are one item of the review, which accept=%s settles', async (accept) => {
  const { call } = await createProject();
  for (const word of ['Always', 'Never'])
    await call('add', { project: 'shop', text: `${word} retry failed payments at the gateway` });
  await call('index', { vectors: false });
  const { pending } = await call('review', {});
  expect(pending).toMatchObject([{ type: 'contradiction' }]);
  await call('decide', { id: pending[0]?.id ?? '', accept });
  expect((await call('review', {})).pending).toEqual([]);
  const retired = (await call('list', { status: 'superseded' })).memories;
  expect(retired.map(({ text }) => text.split(' ')[0])).toEqual(accept ? ['Always'] : []);
  expect((await call('links', { state: 'pending' })).links).toHaveLength(accept ? 1 : 0);
});

test('activation follows uses and importance, and what is pinned or a constraint does not fade', async () => {
  let now = Date.UTC(2026, 0, 1);
  const { core, call } = await createProject({ now: () => now });
  const { id } = await call('add', { project: 'shop', text: 'Sessions live in signed cookies', kind: 'decision' });
  const read = () => readMemory(core.store, id) as MemoryState;
  now += 96 * DAY;
  await call('list', {});
  await call('search', { query: 'cookies' });
  await call('use', { id, how: 'opened' });
  now += 4 * DAY;
  expect(baseLevel(read(), now)).toBeCloseTo(Math.log(100 ** -0.5 + 4 ** -0.5));
  expect(activation({ ...read(), kind: 'change' }, now)).toBeLessThan(activation(read(), now));
  expect(activation({ ...read(), text: 'Cookies, after an outage' }, now)).toBeGreaterThan(activation(read(), now));

  const clears = (memory: MemoryState) => clearsThreshold(memory, now + 9_000 * DAY);
  expect([read(), { ...read(), pinned: true }, { ...read(), kind: 'constraint' as const }].map(clears)).toEqual([
    false,
    true,
    true,
  ]);
});
