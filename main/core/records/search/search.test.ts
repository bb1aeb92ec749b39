import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Input } from '../../../../shared/contract/index.ts';
import { createRepo } from '../../../../testing/repo.ts';
import { createSandbox } from '../../../../testing/sandbox.ts';
import { requireMemory } from '../memories/read.ts';
import { recordMemoryEvent } from '../memories/write.ts';

async function withNotes(texts: string[], options: Parameters<typeof createSandbox>[0] = {}) {
  const box = createSandbox(options);
  const ids: string[] = [];
  for (const text of texts) ids.push((await box.call('add', { project: 'shop', text })).id);
  const search = async (query: string, more: Partial<Input<'search'>> = {}) =>
    (await box.call('search', { query, ...more })).results;
  const found = async (...args: Parameters<typeof search>) => (await search(...args)).map(({ text }) => text);
  return { ...box, ids, search, found };
}

describe('words', () => {
  const notes = {
    router: 'RegExpRouter compiles all routes at once.',
    cafe: 'The café menu is cached for an hour.',
    缓存: '我们使用缓存来提高查询速度。',
    'C++': 'The parser is written in C++ for speed.',
    'C#': 'The installer stays in C# because of WiX.',
    "it's flaky": "Skip the upload test on Windows: it's flaky there.",
    max_retry_count: 'Read max_retry_count from the environment.',
    'http server': 'HTTPServer must bind to loopback.',
    invoicing: 'Invoices are numbered without gaps.',
    ПАРОЛЬ: 'Пароль хранится только в виде хеша.',
    速: '我们使用缓存来提高查询速度。',
    '=>': 'Callbacks use => so that they keep this.',
  };

  it('finds each by a part, another form or another spelling', async () => {
    const { found } = await withNotes([...new Set(Object.values(notes)), 'The driver is plain C.']);
    for (const [query, text] of Object.entries(notes)) expect(await found(query), query).toEqual([text]);
  });

  it('takes a small word for a name when it is written as code', async () => {
    const [where, merge] = ['Keep attributes in np.where calls.', 'Keep attributes in np.merge.'];
    const { found } = await withNotes([where, merge]);
    for (const query of ['np.where attributes', 'where() attributes', 'attributes of `where`'])
      expect((await found(query, { mode: 'keyword' }))[0], query).toBe(where);
  });

  it('finds a memory at every keystroke of a word', async () => {
    const { found } = await withNotes(['Routing needs configuration of the deployment.', 'Prices are cents.']);
    for (const word of ['routing', 'configuration', 'deployment']) {
      for (let length = 2; length <= word.length; length++) {
        const query = word.slice(0, length);
        expect(await found(query, { mode: 'keyword', typing: true }), query).toHaveLength(1);
      }
    }
    expect(await found('depl', { mode: 'keyword' })).toEqual([]);
  });

  it('takes any query as text', async () => {
    const { search } = await withNotes(Object.values(notes).slice(0, 6));
    const syntax = [
      '"',
      "'",
      '*',
      '^',
      '-',
      ':',
      '(',
      ')',
      '{',
      '[',
      '%',
      '_',
      '\\',
      '\0',
      '\ud800',
      '\u0301',
      '缓',
      '😀',
    ];
    const piece = fc.oneof(
      fc.constantFrom(...syntax, ' AND ', ' OR ', ' NOT ', 'NEAR(', 'text:', 'router', ' '),
      fc.string({ unit: 'grapheme', maxLength: 4 }),
    );
    const query = fc.array(piece, { minLength: 1, maxLength: 8 }).map((pieces) => pieces.join(''));
    const mode = fc.constantFrom('hybrid', 'keyword', 'exact');
    await fc.assert(
      fc.asyncProperty(query, mode, fc.boolean(), async (text, mode, typing) => {
        fc.pre(text.trim() !== '');
        const ids = (await search(text, { mode, typing, limit: 3 })).map(({ id }) => id);
        expect(new Set(ids).size).toBe(ids.length);
        expect(ids.length).toBeLessThanOrEqual(3);
      }),
      { seed: 8, numRuns: 400, examples: [['"', 'hybrid', false]] },
    );
    expect(await search('"router')).toHaveLength(1);
    expect(await search('NOT router')).toHaveLength(1);
  });

  it('matches a literal substring in exact mode', async () => {
    const texts = ['Cap CPU at 80% in tests.', 'Use a_b, not a.b[0]*.', 'ÉCOLE names are upper case.', 'Use aXb.'];
    const { found } = await withNotes(texts);
    const exact = (query: string) => found(query, { mode: 'exact' });
    expect(await exact('%')).toEqual([texts[0]]);
    expect(await exact('pu AT 8')).toEqual([texts[0]]);
    expect(await exact('a_b')).toEqual([texts[1]]);
    expect(await exact('b[0]*')).toEqual([texts[1]]);
    expect(await exact('école')).toEqual([texts[2]]);
    expect(await exact('é*')).toEqual([]);
    expect(await exact('tests cap')).toEqual([]);
  });
});

describe('commits', () => {
  it('are found by their body, their diff and their id, and filtered', async () => {
    const [shop, blog] = [createRepo('shop'), createRepo('blog')];
    const code = '// The gateway signs each payload twice.\nexport function verifyWebhookSignature() {}\n';
    const old = shop.commit('Add the cache', { 'src/hooks.ts': code }, { date: '2019-05-01T10:00:00Z' });
    const recent = shop.commit('Shrink the cache\n\nIt is smaller because the pods ran out of memory.');
    const other = blog.commit('Cache rendered posts');
    const box = createSandbox();
    await box.index(shop, blog);
    const commits = async (query: string, more: Partial<Input<'search'>> = {}) =>
      (await box.call('search', { query, ...more })).results.map(({ source }) => source.commit).sort();

    for (const query of ['gateway payload', 'webhook', 'hooks.ts', old.slice(0, 8)])
      expect([...new Set(await commits(query))], query).toEqual([old]);
    expect(await commits('cache')).toEqual([old, recent, other].sort());
    for (const mode of ['keyword', 'exact'] as const) {
      expect(await commits('cache', { mode, project: 'BLOG' })).toEqual([other]);
      expect(await commits('cache', { mode, project: 'shop', since: '2020' })).toEqual([recent]);
      expect(await commits('cache', { mode, project: 'shop', kind: 'change' })).toEqual([old]);
      expect(await commits('cache', { mode, limit: 2 })).toHaveLength(2);
    }
    await expect(commits('cache', { since: 'soon' })).rejects.toThrow('"soon" is not a date');
  });

  it('shows a pull request and its one commit once', async () => {
    const repo = createRepo();
    repo.commit('Start');
    repo.git('checkout', '-qb', 'topic');
    const commit = repo.commit('Parse the body lazily');
    repo.git('checkout', '-q', 'main');
    repo.git('merge', '--no-ff', '-m', 'Merge pull request #4 from dev/topic\n\nParse the body lazily', 'topic');
    const box = createSandbox();
    await box.index(repo);
    const { results } = await box.call('search', { query: 'lazily' });
    expect(results.map(({ source }) => source.commit)).toEqual([commit]);
  });
});

describe('ranking', () => {
  it('finds the best match among more than it reads, and in a filter that leaves few', async () => {
    const crowd = Array.from(
      { length: 150 },
      (_, i) => `Report ${i} lists totals, taxes and refunds by ledger for region ${i}.`,
    );
    const { found, call } = await withNotes(['Ledger rules.', ...crowd]);
    await call('add', { project: 'blog', text: 'Posts, drafts, comments and tags each have a row in the ledger.' });
    expect((await found('ledger'))[0]).toBe('Ledger rules.');
    expect(await found('ledger', { project: 'blog' })).toHaveLength(1);
    expect(await found('ledger', { limit: 1000 })).toHaveLength(152);
  });

  const twins = ['Flush the queue before shutdown on alpha.', 'Flush the queue before shutdown on gamma.'];

  it.each([0, 1])('puts a stale memory below its equal (%i)', async (which) => {
    const { ids, core, search } = await withNotes(twins);
    recordMemoryEvent(core, requireMemory(core, ids[which]), 'memory.placed', { gone: true });
    expect((await search('flush queue')).map(({ status }) => status)).toEqual(['active', 'stale']);
  });

  it.each([0, 1])('breaks a tie by activation (%i)', async (which) => {
    const { ids, call, search } = await withNotes(twins);
    await call('use', { id: ids[which], how: 'confirmed' });
    const [first, second] = await search('flush queue');
    expect(first.id).toBe(ids[which]);
    expect(first.activation).toBeGreaterThan(second.activation as number);
  });

  it('never buries the old, precise answer under a lively one', async () => {
    let now = Date.UTC(2012, 0, 1);
    const { ids, call, search } = await withNotes(['The export queue drains in order.'], { now: () => now });
    now = Date.UTC(2026, 0, 1);
    const { id } = await call('add', {
      project: 'shop',
      text: 'The export queue has a dashboard.',
      kind: 'constraint',
    });
    for (let i = 0; i < 20; i++) await call('use', { id, how: 'confirmed' });
    expect((await search('export queue order')).map((memory) => memory.id)).toEqual([ids[0], id]);
  });

  it('shows a superseded memory marked, and then what holds now', async () => {
    const { ids, call, search } = await withNotes(['Use Docker containers for the sandbox.']);
    const second = await call('add', { project: 'shop', text: 'Run untrusted code in E2B.', supersedes: ids[0] });
    const third = await call('add', { project: 'shop', text: 'Firecracker isolates jobs.', supersedes: second.id });
    const results = await search('docker');
    expect(results[0]).toMatchObject({ id: ids[0], status: 'superseded', successor: { id: second.id } });
    expect(results.slice(1, 3).map(({ id }) => id)).toEqual([second.id, third.id]);
    expect(await search('docker', { limit: 1 })).toHaveLength(1);
    expect((await search('why did we drop docker')).map(({ id }) => id)).toEqual([second.id, ids[0], third.id]);
  });
});
