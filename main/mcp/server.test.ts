import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { createServed, overHttp, overStdio } from '../../testing/mcp.ts';
import { createRepo } from '../../testing/repo.ts';
import { createSandbox } from '../../testing/sandbox.ts';
import { estimateTokens } from '../core/answer/context/quote.ts';

function shop() {
  const repo = createRepo('shop');
  repo.git('config', 'user.email', 'dev@example.com');
  const commit = repo.commit('Keep prices as integer cents\n\nBecause floats broke rounding on invoices.', {
    'src/price.ts': 'export const toCents = (price: string) => Math.round(Number(price) * 100);\n',
  });
  return { repo, commit };
}

describe.each([
  ['stdio', 'legacy'],
  ['stdio', 'modern'],
  ['http', 'legacy'],
  ['http', 'modern'],
] as const)('over %s in the %s era', (transport, era) => {
  test('every tool is described, and answers in two complete forms', async () => {
    const box = await createServed();
    const { repo, commit } = shop();
    await box.index(repo);
    const { client, ask } = await (transport === 'http'
      ? overHttp(box.url, box.token, era)
      : overStdio({ env: box.env, era }));

    const { tools } = await client.listTools();
    expect(tools).toHaveLength(12);
    expect(JSON.stringify(tools).length).toBeLessThan(8_200);
    for (const { description, outputSchema, annotations } of tools) {
      expect(description).toMatch(/Call /);
      expect(outputSchema?.type).toBe('object');
      expect(Object.keys(annotations ?? {})).toHaveLength(4);
    }

    const [{ id, date }] = (await box.memories()) as [{ id: string; date: string }];
    for (const [name, args] of [
      ['get_context', {}],
      ['get_context', { task: 'round the prices on invoices' }],
      ['get_context', { files: ['src/price.ts'] }],
      ['search_context', { query: 'rounding' }],
      ['why', { path: 'src/price.ts', lines: 1 }],
      ['memory_timeline', {}],
      ['get_memory', { id }],
      ['get_context', { files: '["src/price.ts"]' }],
    ] as const) {
      const { text, data } = await ask(name, { project: 'SHOP', ...args });
      for (const fact of [id, date.slice(0, 10), commit.slice(0, 8), 'active', 'floats broke rounding']) {
        expect(text, name).toContain(fact);
        expect(JSON.stringify(data), name).toContain(fact);
      }
    }

    const rule = await ask('add_memory', {
      project: 'shop',
      content: 'Never log card numbers, because PCI forbids it.',
    });
    expect((await box.call('show', { id: rule.data.memory.id })).source.author).toMatch(/test-client|MCP client/);
    expect(
      (await ask('check_plan', { plan: 'log the card number of each failed payment' })).data.conflicts,
    ).toMatchObject([{ id: rule.data.memory.id }]);
    expect((await ask('update_memory', { id, action: 'confirm' })).text).toContain('Confirmed');
    expect((await ask('journal', { content: 'I moved prices to cents.' })).data.entries).toHaveLength(1);
    expect((await ask('list_projects')).data.projects).toMatchObject([{ name: 'shop', commits: 1, memories: 2 }]);
    expect((await ask('developer_dna')).text).toContain('TypeScript');
    expect(await ask('cross_project_insights', { project: 'shop' })).toMatchObject({
      isError: false,
      text: expect.stringContaining('Nothing is known'),
    });
  });
});

test("the project comes from the argument, the client's variables, the folder or the roots, and else is all", async () => {
  const box = createSandbox();
  const [{ repo }, blog] = [shop(), createRepo('blog')];
  blog.commit('Cache rendered posts\n\nBecause rendering on each request was too slow.');
  await box.index(repo, blog);
  const projectOf = async (options: object, args = {}) =>
    (await (await overStdio({ env: box.env, ...options })).ask('get_context', args)).data.project;

  expect(await projectOf({ cwd: `${repo.dir}/src` })).toBe('shop');
  expect(await projectOf({ cwd: repo.dir, env: { ...box.env, CLAUDE_PROJECT_DIR: blog.dir } })).toBe('blog');
  expect(await projectOf({ env: { ...box.env, WORKSPACE_FOLDER_PATHS: `/nowhere,${blog.dir}` } })).toBe('blog');
  expect(await projectOf({ roots: [pathToFileURL(blog.dir).href] })).toBe('blog');

  const { ask, client } = await overStdio({ env: box.env, cwd: box.user });
  expect((await ask('get_context')).data.memories.map((m: { project: string }) => m.project).sort()).toEqual([
    'blog',
    'shop',
  ]);
  expect((await ask('get_context', { project: blog.dir })).data.project).toBe('blog');
  const _meta = { 'x-codex-turn-metadata': { workspaces: { [repo.dir]: {} } } };
  expect((await client.callTool({ name: 'get_context', arguments: {}, _meta })).structuredContent).toMatchObject({
    project: 'shop',
  });
});

test('wrong arguments get an error that names the remedy, and near misses are understood', async () => {
  const box = createSandbox();
  await box.index(shop().repo);
  const { ask } = await overStdio({ env: box.env });
  for (const [name, args, message] of [
    ['search_context', { q: 'cents' }, /query is required.*takes query, project/],
    ['search_context', { query: 'cents', mode: 'fuzzy' }, /mode: .*hybrid/],
    ['get_context', { project: 'shpo' }, /no project "shpo".*shop/],
    ['add_memory', { project: 'shop', content: 'x'.repeat(20_001) }, /^content: is over the limit/],
    ['update_memory', { id: 'm_nothing', action: 'confirm' }, /no memory with the id/],
    ['update_memory', { id: 'q_nothing', action: 'answer' }, /note: is missing/],
  ] as const) {
    expect(await ask(name, args)).toMatchObject({ isError: true, text: expect.stringMatching(message) });
  }
  expect((await ask('get_context', { project: null, task: '', limit: '500' })).data.memories).toHaveLength(1);
  expect((await ask('get_context', { query: 'cents' })).data.note).toContain('Ignored "query"');
  expect(await ask('search_context', { query: 'zeppelin' })).toMatchObject({ isError: false, data: { memories: [] } });
});

test('a repeated operation_id writes once, also from a new helper', async () => {
  const box = createSandbox();
  const [first, second] = [await overStdio({ env: box.env }), await overStdio({ env: box.env })];
  const note = {
    project: 'shop',
    content: 'Use Postgres for orders, because we need transactions.',
    operation_id: 'a',
  };
  const saved = await Promise.all([first, second].map(({ ask }) => ask('add_memory', note)));
  const { id } = saved[0]?.data.memory ?? {};
  expect((await first.ask('add_memory', { ...note, content: 'Use Redis for carts.' })).text).toContain(
    'Not saved again',
  );
  expect(await box.memories()).toMatchObject([{ id }]);

  for (const { ask } of [first, second]) {
    await ask('update_memory', { id, action: 'confirm', operation_id: 'b' });
    await ask('journal', { content: 'I chose Postgres.', operation_id: 'c' });
  }
  expect((await box.call('show', { id })).history.filter(({ action }) => action === 'confirmed')).toHaveLength(1);
  expect((await box.call('journal', {})).entries).toHaveLength(1);
});

test('questions and commitments are in the context until they are answered and fulfilled', async () => {
  const box = createSandbox();
  const { ask } = await overStdio({ env: box.env });
  const add = async (kind: string, content: string) =>
    (await ask('add_memory', { project: 'shop', kind, content })).data.memory.id;
  const question = await add('question', 'Why does the nightly export skip refunds?');
  const commitment = await add('commitment', 'I will rotate the staging certificate.');
  expect((await ask('get_context')).data).toMatchObject({
    questions: [{ id: question }],
    memories: [{ id: commitment }],
  });

  await ask('update_memory', { id: commitment, action: 'fulfil' });
  const answer = await ask('update_memory', {
    id: question,
    action: 'answer',
    note: 'Finance exports refunds by itself.',
  });
  expect((await ask('get_context')).data).toMatchObject({ questions: [], memories: [{ id: answer.data.memory.id }] });

  await ask('update_memory', { id: answer.data.memory.id, action: 'outdate' });
  expect((await ask('get_context')).data.memories).toEqual([]);
});

test('the journal reads a chain of entries', async () => {
  const { ask } = await overStdio({ env: createSandbox().env });
  const [cause] = (await ask('journal', { content: 'I found a deadlock in the queue.', project: 'shop' })).data.entries;
  await ask('journal', { content: 'I ordered the two locks.', caused_by: cause.id });
  expect((await ask('journal', { id: cause.id })).data.entries).toMatchObject([
    { id: cause.id },
    { caused_by: cause.id, project: 'shop' },
  ]);
  expect((await ask('journal', { query: 'deadlock' })).data.entries).toMatchObject([{ id: cause.id }]);
});

test('both forms keep to the budget, and say when the index is behind', async () => {
  const box = createSandbox();
  const { repo } = shop();
  await box.index(repo);
  for (let i = 0; i < 50; i++)
    await box.call('add', { project: 'shop', text: `Queue ${i} retries ${`webhook ${i} slowly, `.repeat(60)}` });
  const { ask } = await overStdio({ env: box.env, cwd: repo.dir });
  for (const [name, args, budget] of [
    ['get_context', {}, 1_500],
    ['get_context', { task: 'retry webhooks', budget: 700 }, 700],
    ['search_context', { query: 'webhook', limit: 50 }, 8_000],
    ['memory_timeline', {}, 3_000],
  ] as const) {
    const { text, data } = await ask(name, args);
    expect(data.memories.length).toBeGreaterThan(1);
    expect(Math.max(estimateTokens(text), estimateTokens(JSON.stringify(data)))).toBeLessThanOrEqual(budget);
    expect(text).not.toContain('index is behind');
  }
  repo.commit('Add a receipt page');
  repo.git('pack-refs', '--all');
  for (const [name, args] of [
    ['get_context', {}],
    ['search_context', { query: 'receipt' }],
    ['check_plan', { plan: 'add a page' }],
  ] as const) {
    const { text, data } = await ask(name, args);
    for (const said of [text, data.note]) expect(said).toContain('index is behind');
  }
});
