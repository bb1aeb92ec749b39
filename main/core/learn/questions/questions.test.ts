import { expect, test } from 'vitest';
import { createRepo } from '../../../../testing/repo.ts';
import { createSandbox } from '../../../../testing/sandbox.ts';

const NOW = Date.parse('2026-03-06T12:00:00Z');
const daysAgo = (days: number) => ({ date: new Date(NOW - days * 86_400_000).toISOString() });

function setUp() {
  const box = createSandbox({ now: () => NOW });
  const repo = createRepo();
  repo.git('config', 'user.email', 'dev@example.com');
  repo.commit('Start');
  return { ...box, repo, asked: async () => (await box.call('questions', {})).questions };
}

test('only your own unexplained turns are asked about, and an answer becomes a memory', async () => {
  const { repo, ...box } = setUp();
  repo.commit('Disable the old banner', undefined, daysAgo(15));
  repo.commit('Revert "Add their banner"', undefined, { ...daysAgo(5), author: 'Other <other@example.com>' });
  repo.commit('Revert "Add polling"\n\nIt drained the battery, because it never slept.', undefined, daysAgo(4));
  const commit = repo.commit('Revert "Add the cache"', undefined, daysAgo(3));
  repo.commit('Add a footer', undefined, daysAgo(1));
  await box.index(repo);
  const questions = await box.asked();
  const text = 'You reverted "Add the cache" on Tuesday and gave no reason. Why?';
  expect(questions).toMatchObject([{ text, commit }]);
  expect((await box.call('greet', {})).questions).toEqual(questions);

  const id = questions[0]?.id ?? '';
  const memory = await box.call('answer', { id, text: 'it served stale prices' });
  expect(memory).toMatchObject({ kind: 'rejected', confidence: 1, source: { commit } });
  expect(memory.text).toMatch(/cache.*stale prices/);
  expect(await box.asked()).toEqual([]);
  await expect(box.call('answer', { id, text: 'something else' })).rejects.toThrow('already closed');

  expect((await box.call('list', { commit })).memories).toMatchObject([
    { id: memory.id, reason: 'it served stale prices' },
  ]);
});

test('three are asked at a time, and a dismissed one stays dismissed through a rebase and a rebuild', async () => {
  const { repo, ...box } = setUp();
  for (const days of [4, 3, 2, 1]) repo.commit(`Disable check ${days}`, undefined, daysAgo(days));
  await box.index(repo);
  const checks = async () => (await box.asked()).map(({ text }) => /check (\d)/.exec(text)?.[1]).join('');
  expect(await checks()).toBe('123');
  await box.call('dismiss', { id: (await box.asked())[0]?.id ?? '' });
  repo.git('commit', '--amend', '--no-edit');
  await box.index();
  await box.call('reindex', {});
  expect(await checks()).toBe('234');
});

test('a commitment is shown until it is fulfilled', async () => {
  const box = createSandbox();
  const { id } = await box.call('add', { project: 'shop', text: 'Rotate the keys by Friday.', kind: 'commitment' });
  expect(box.cli('greet').stdout).toContain('Rotate the keys');
  expect(box.json('questions', 'fulfil', id).closed).toBeDefined();
  expect((await box.call('questions', {})).commitments).toEqual([]);
  await expect(box.call('dismiss', { id })).rejects.toThrow('no question');
});

const manifest = (...names: string[]) => ({
  'package.json': JSON.stringify({ dependencies: Object.fromEntries(names.map((name) => [name, '1.0.0'])) }, null, 2),
});

test('an old turn is asked about before a fresh stopgap, and its answer names it and stops a plan', async () => {
  const { repo, ...box } = setUp();
  repo.commit('stuff', manifest('axios', 'moment', 'zod'), daysAgo(900));
  repo.commit('wip', manifest('ky', 'moment', 'zod'), daysAgo(800));
  const commit = repo.commit('fix', manifest('ky', 'zod'), daysAgo(100));
  repo.commit('Skip the slow check', undefined, daysAgo(1));
  await box.index(repo);
  const questions = await box.asked();
  expect(questions.map(({ text }) => text.replace(' and gave no reason. Why?', ''))).toEqual([
    'You replaced axios with ky in December 2023',
    'You removed moment on 26 November',
    'You committed "Skip the slow check" yesterday',
  ]);

  const memory = await box.call('answer', { id: questions[1]?.id ?? '', text: 'it doubled the bundle' });
  expect(memory).toMatchObject({ text: 'Removed moment: it doubled the bundle.', source: { commit } });
  const swap = await box.call('answer', { id: questions[0]?.id ?? '', text: 'No streaming' });
  const conflicts = (plan: string) => box.json('check', plan, '--project', 'shop').conflicts;
  expect(conflicts('Format the invoice dates with moment')).toMatchObject([{ id: memory.id }]);
  expect(conflicts('Call the payment API with axios')).toMatchObject([{ id: swap.id }]);
  expect(conflicts('Call the payment API with ky')).toEqual([]);
});

test('only a few turns of the past are ever asked about', async () => {
  const { repo, ...box } = setUp();
  for (let i = 1; i <= 7; i++) repo.commit(`Revert "Add banner ${i}"`, undefined, daysAgo(100 - i));
  await box.index(repo);
  const asked: string[] = [];
  for (let [next] = await box.asked(); next; [next] = await box.asked()) {
    asked.push(/banner (\d)/.exec(next.text)?.[1] ?? '');
    await (asked.length % 2
      ? box.call('dismiss', { id: next.id })
      : box.call('answer', { id: next.id, text: 'It was ugly' }));
  }
  expect(asked.join('')).toBe('76543');
});

test('choosing identities does not silence the questions', async () => {
  const { repo, ...box } = setUp();
  repo.commit('Revert "Add the cache"', { '.mailmap': 'Dev <proper@example.com> <dev@example.com>\n' }, daysAgo(1));
  await box.index(repo);
  for (const identities of [['Dev@example.com'], ['proper@example.com'], ['elsewhere@example.com'], []]) {
    await box.call('configure', { changes: { identities } });
    expect(await box.asked(), identities.join()).toHaveLength(1);
  }
});

const record = (title: string, context: string) => ({
  'docs/adr/0001-choice.md': `# ${title}\n\n## Context\n\n${context}\n\n## Decision\n\n${title} for all of it.\n`,
});

test.each<[string, Record<string, string>, boolean]>([
  ['a record that names what went', record('Use one server', 'SQLite locks the file under two workers.'), false],
  ['a record that names what came', record('Use Postgres', 'Two workers write orders at once.'), false],
  ['a comment', { 'db.js': '// Not sqlite3, because it locks the file under two workers.\nconnect();\n' }, false],
  ['a record on another matter', record('Use cents', 'Floats broke the rounding of invoices.'), true],
  ['a comment that only names it', { 'db.js': '// Reads the orders that were once in sqlite3.\nconnect();\n' }, true],
])('a swap is asked about or not, given %s', async (_, files, isAsked) => {
  const { repo, ...box } = setUp();
  repo.commit('wip', manifest('sqlite3'), daysAgo(9));
  repo.commit('db', manifest('pg'), daysAgo(5));
  repo.commit('more', files, daysAgo(2));
  await box.index(repo);
  const asked = (await box.asked()).map(({ text }) => text);
  expect(asked).toEqual(isAsked ? [expect.stringContaining('replaced sqlite3 with pg')] : []);
});

test('a value that was taken back is not asked about if its line says why', async () => {
  const { repo, ...box } = setUp();
  const files = (workers: string, retries: string) => ({
    'pool.py': `WORKERS = ${workers}\n`,
    'send.py': `RETRIES = ${retries}\n`,
  });
  repo.commit('wip', files('2', '3'), daysAgo(9));
  repo.commit('try', files('8', '3'), daysAgo(8));
  repo.commit('try', files('8', '9'), daysAgo(7));
  repo.commit('nope', files('2  # the box has one gigabyte of memory', '9'), daysAgo(6));
  repo.commit('nope', files('2  # the box has one gigabyte of memory', '3'), daysAgo(5));
  await box.index(repo);
  expect(await box.asked()).toMatchObject([{ text: expect.stringMatching(/retries/i) }]);
});
