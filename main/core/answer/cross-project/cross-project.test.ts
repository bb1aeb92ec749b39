import { expect, test } from 'vitest';
import { createRepo } from '../../../../testing/repo.ts';
import { code, createProject } from '../../../../testing/workflow.ts';
import { call as callAs } from '../../api/call.ts';
import { requireProject } from '../../records/projects/resolve.ts';
import { strength } from './relevance.ts';

const REDIS = 'Set a TTL on every Redis key, because keys without one filled the memory and sessions were evicted.';
const WEBHOOKS = 'Make webhook handlers idempotent, because the payment provider delivers the same event twice.';

test('a bare revert is no lesson, nor in a long history is one shared word', async () => {
  const { call, index } = await createProject({ model: true });
  const gateway = createRepo('gateway');
  const lesson = 'Do not compress 206 Partial Content responses, because the byte range no longer matches the body.';
  gateway.commit(lesson, { 'compress.ts': code('compress') });
  gateway.commit('Revert "Serve partial content responses"', { 'range.ts': code('range') });
  await index(gateway);
  const found = async (task: string) =>
    (await call('crossProjectInsights', { project: 'shop', task })).insights.map(({ text }) => text);
  expect(await found('serve partial content responses')).toEqual([lesson]);
  const homonym = { technologies: [], words: ['proxy'], coverage: 0.5, phrase: false, chore: false, similarity: 0.55 };
  expect([0, 1].map((crowd) => strength(homonym, true, crowd) > 0)).toEqual([true, false]);
});

test.each([false, true])(
  'lessons come with why they are relevant, and nothing comes otherwise (model: %s)',
  async (model) => {
    const { repo, core, call, index } = await createProject({ model });
    for (const text of [REDIS, WEBHOOKS]) await call('add', { project: 'billing', text });
    await call('add', {
      project: 'game',
      text: 'Draw sprites in one batch, because each draw call is slow on phones.',
    });
    await index();
    const insights = async (task?: string) => (await call('crossProjectInsights', { project: 'shop', task })).insights;
    expect(await insights()).toEqual([]);
    expect(await insights('translate the landing page into Dutch')).toEqual([]);
    expect(await insights('handle payment webhook events')).toMatchObject([
      { text: WEBHOOKS, relevance: expect.stringContaining('"webhook"') },
    ]);

    repo.commit('Cache the catalogue in Redis', { 'cache.ts': `import Redis from 'ioredis';\n${code('cache')}` });
    await index();
    const recent = [
      { project: 'billing', text: REDIS, relevance: expect.stringMatching(/Redis.*Cache the catalogue/) },
    ];
    expect([await insights(), await insights()]).toMatchObject([recent, recent]);

    const caller = { name: 'ci', readOnly: true, projects: [requireProject(core, 'shop').id] };
    expect(await callAs({ ...core, caller }, 'crossProjectInsights', { project: 'shop' })).toEqual({ insights: [] });
    expect((await callAs({ ...core, caller }, 'graph', {})).nodes.map(({ label }) => label)).not.toContain('billing');
  },
);
