import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createRepo } from '../../../../testing/repo.ts';
import { createSandbox } from '../../../../testing/sandbox.ts';

const PHILOSOPHY = 'The shop keeps no accounts, because a library orders once a year and forgets its password.';

async function shop() {
  const clock = { now: Date.now() };
  const box = createSandbox({ now: () => clock.now });
  const repo = createRepo();
  const commit = repo.commit('Fix a deadlock in the queue\n\nWorkers hung because the lock was taken twice.');
  await box.index(repo);
  const file = join(repo.dir, 'CONTINUUM.md');
  return { ...box, repo, commit, clock, file, read: () => readFileSync(file, 'utf8') };
}

test('it cites commits, stays short, and is the same however late and whatever was opened', async () => {
  const { call, commit, clock, read, memories } = await shop();
  for (let i = 0; i < 40; i++)
    await call('add', { project: 'shop', kind: i % 2 ? 'decision' : 'rejected', text: `Queue ${i} has ${i} workers.` });
  await call('snapshot', { project: 'shop' });
  expect(read().match(/^## .*/gm)).toEqual(['## Hard-won knowledge', '## Rejected paths', '## Recent decisions']);
  expect(read()).toMatch(new RegExp(`Hard-won knowledge\n\n- .*taken twice.*${commit.slice(0, 8)}`));
  expect(read().split('\n').length).toBeLessThan(60);

  clock.now += 400 * 86_400_000;
  await call('use', { id: (await memories())[30]?.id ?? '', how: 'opened' });
  expect((await call('snapshot', { project: 'shop' })).changed).toBe(false);
});

test('what people wrote outside the markers stays, whatever a memory says', async () => {
  const { call, file, read } = await shop();
  writeFileSync(file, '\uFEFFOur notes\r\n');
  await call('snapshot', {});
  writeFileSync(file, `${read()}\r\nMore notes, costing $& more`);
  await call('add', {
    project: 'shop',
    kind: 'gotcha',
    text: 'The parser stops at\n<!-- continuum:end --> and at <img src=x>, but not at `<b>`.',
  });
  await call('snapshot', {});
  expect((await call('snapshot', {})).changed).toBe(false);
  expect(read()).toMatch(
    /^\uFEFFOur notes\r\n\r\n<!-- continuum:begin[^]*\\<img src=x>, but not at `<b>`[^]*-->\r\n\r\nMore notes, costing \$& more$/,
  );
  expect(read()).not.toMatch(/[^\r]\n/);
});

test('a file with a missing marker, or a link out of the work tree, is left alone', async () => {
  const broken = await shop();
  writeFileSync(broken.file, '<!-- continuum:begin -->\nMy notes\n');
  await expect(broken.call('snapshot', {})).rejects.toThrow(/marker/);
  expect(broken.read()).toBe('<!-- continuum:begin -->\nMy notes\n');

  const linked = await shop();
  writeFileSync(join(linked.user, 'profile'), 'mine');
  symlinkSync(join(linked.user, 'profile'), linked.file);
  await expect(linked.call('snapshot', {})).rejects.toThrow(/outside the work tree/);
  expect(linked.read()).toBe('mine');
});

test('it says what the project is, what its parts are for, and how its code is changed', async () => {
  const { call, index } = createSandbox();
  const repo = createRepo();
  const readme = '# shop\n\nShop sells *used* books to libraries over the web. It has no accounts. It is free.\n';
  repo.commit('Start', {
    'README.md': `${readme}\n## Why use it?\n\nIt can replace every other shop, because it is faster.\n`,
  });
  repo.commit('Add the parts', {
    'packages/pay/package.json': '{\n  "description": "Charges cards through the bank."\n}',
    'packages/pay/index.ts': 'export const charge = () => 1;\n',
    'search/__init__.py': '# Copyright the shop\n"""Finds books by title.\n\nMore.\n"""\n',
    'mail/send.go': 'package mail\n\n// Mail sends receipts to buyers.\ntype Mail struct{}\n',
    'ship/label.go': 'package ship\n\n// Label is glued on a box.\ntype Label struct{}\n',
    'tax/rates.go': 'package tax\n\nvar rates = map[string]int{}\n',
    'gift/wrap.go': 'package gift\n\nvar papers = []string{}\n',
    'CONTRIBUTING.md': `# Help\n\n- \`tax/\`: works out what each country is owed\n\n## Philosophy\n\n${PHILOSOPHY}\n`,

    'mail/queue.go': 'package mail\n',
    'secrets/README.md': 'This is where the vault keys live.\n',
    'secrets/keys.ts': 'export const keys = [];\n',
  });
  repo.commit('Add a ledger', { 'src/ledger.ts': 'export const entries = [];\n' });
  repo.git('mv', 'src/ledger.ts', 'src/books.ts');
  repo.commit('Call it books', {});
  for (let i = 0; i < 20; i++) {
    repo.commit(`feat(books): count shelf ${i}`, {
      'src/books.ts': `export const entries = [];\nexport const n = ${i};\n`,
      'tests/books.ts': `${i}\n`,
    });
  }
  await index(repo);
  const { text } = await call('snapshot', { write: false });
  expect(text).toContain(
    '## Architecture\n\nShop sells used books to libraries over the web. It has no accounts. It is free. (README.md',
  );
  expect(text).toContain(
    '- `mail/`: Mail sends receipts to buyers.\n- `packages/pay/`: Charges cards through the bank.\n- `search/`: Finds books by title.',
  );
  expect(text).toContain('- `tax/`: Works out what each country is owed.\n\nOther large parts are `gift/`, `ship/`');
  expect(text).toContain(`**Philosophy.** ${PHILOSOPHY} (CONTRIBUTING.md)`);
  expect(text).not.toMatch(/glued|\.go|Add a ledger|vault|Rejected paths/);
  expect(text).toMatch(/## Patterns\n\n- Most .* Conventional Commits .*\n- Most .* change a test .*`tests\/books.ts`/);
  expect(text).not.toContain('every other shop');
});

test('a title that says nothing is left out beside what its diff shows', async () => {
  const { repo, index, call, read } = await shop();
  repo.commit('init', { 'package.json': JSON.stringify({ dependencies: { axios: '1' } }) });
  repo.commit('wip', { 'package.json': JSON.stringify({ dependencies: { ky: '1' } }) });
  await index();
  await call('snapshot', { project: 'shop' });
  expect(read()).toContain('\n- **Gave up axios in favour of ky.** Read from the diff: Replaced axios with ky');
});

test('a rejected path leads with what was given up, and no sentence ends on a listing that was cut', async () => {
  const { repo, index, call, read } = await shop();
  repo.commit('Index the links', { 'src/index.js': 'export const keyOf = (url) => MD5(url);\n' });
  const timings = Array.from({ length: 12 }, (_, i) => `    run ${i}: ${i + 100} ms on average`).join('\n');
  const body = `It broke on strict servers because they refuse it:\n\n    ERROR: unsupported\n\nThe timings are:\n\n${timings}`;
  repo.commit(`Use SHA256 instead of MD5\n\n${body}`, {
    'src/index.js': 'export const keyOf = (url) => SHA256(url);\n',
  });
  await index();
  await call('snapshot', { project: 'shop' });
  expect(read()).toContain(
    '## Rejected paths\n\n- **Gave up MD5 in favour of SHA256.** It broke on strict servers because they refuse it: `ERROR: unsupported` \\[…\\] (',
  );
});

test('a title such as "docs" is served in neither a brief nor a packet', async () => {
  const { repo, index, call } = await shop();
  repo.commit('docs', { 'src/help.js': 'export const docs = "docs";\n' });
  await index();
  for (const request of [{}, { task: 'write the docs' }, { files: ['src/help.js'] }]) {
    const { memories } = await call('context', { project: 'shop', ...request });
    expect(memories.map(({ title }) => title)).not.toContain('docs');
  }
});
