import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { comment, createCircle, EVERYWHERE } from '../../../../testing/leaks.ts';
import { createRepo, openRepo } from '../../../../testing/repo.ts';
import { createSandbox } from '../../../../testing/sandbox.ts';
import { code, createProject } from '../../../../testing/workflow.ts';

const FILES = {
  'private/deal.js': comment('wumpus'),
  'private/docs/adr/0001-price.md':
    '# Price\n\n## Decision\n\nWe bill the snark account monthly because it pays late.\n',
  'src/price.js': comment('loyalty'),
  'src/tax.js': 'export function applyLevy(total) {\n  return total * 1.2;\n}\n',
};

test('what was read from a path leaves every place once it is ignored, and comes back with it', async () => {
  const { desk, repo, placesOf, verifyAll } = await createCircle();
  repo.commit('Add the pricing table', FILES);
  for (const word of ['wumpus', 'snark']) expect(await placesOf(word)).toEqual(EVERYWHERE);

  const preview = await desk.call('ignorePreview', { ignore: ['private/'] });
  expect(preview).toMatchObject({ memories: { count: 3 }, commits: 1, problems: [] });
  expect(preview.memories.first.filter(({ text }) => /wumpus|snark/.test(text))).toHaveLength(3);
  expect(await placesOf('wumpus')).toEqual(EVERYWHERE);

  await desk.call('configure', { changes: { ignore: ['private/'] } });
  expect(desk.filesHolding('wumpus')).toEqual([]);
  for (const word of ['wumpus', 'snark']) expect(await placesOf(word)).toEqual([]);
  for (const word of ['loyalty', 'pricing table']) expect(await placesOf(word)).toEqual(EVERYWHERE);
  const found = await desk.call('search', { query: 'applyLevy', mode: 'keyword' });
  expect(found.results.map(({ title }) => title)).toContain('Add the pricing table');

  await desk.call('configure', { changes: { ignore: null } });
  for (const word of ['wumpus', 'snark']) expect(await placesOf(word)).toEqual(EVERYWHERE);
  expect(await verifyAll()).toEqual([]);
});

test('an edit of the settings by hand counts before the next answer, and against what arrives later', async () => {
  const { repo, about, call, home, filesHolding } = await createProject();
  repo.commit('Add the pricing table', FILES);
  await about('');
  const { path } = await call('export', { file: 'all.jsonl' });
  writeFileSync(join(home, 'config.json'), JSON.stringify({ ignore: ['private'], projects: [{ path: repo.dir }] }));
  expect((await call('search', { query: 'wumpus', mode: 'keyword' })).results).toEqual([]);
  expect(filesHolding('wumpus')).toEqual([]);

  const other = createSandbox();
  await other.call('configure', { changes: { ignore: ['private'] } });
  await other.call('import', { file: path });
  expect(other.filesHolding('wumpus')).toEqual([]);
  expect(other.filesHolding('loyalty')).not.toEqual([]);
});

test.each([
  '~/shop/private',
  '$HOME/shop/private/**',
  'FULL/private/deal.js',
  '~/*/private',
  'private\\deal.js',
  '.\\private\\*.js',
  ' private/ ',
  '{private,legal}/*.js',
])('the pattern "%s" keeps the file from being read', async (pattern) => {
  const box = createSandbox();
  const made = createRepo();
  made.commit('Add the pricing table', { 'private/deal.js': comment('wumpus'), 'src/price.js': comment('loyalty') });
  const repo = openRepo(join(box.user, 'shop'));
  made.git('clone', '-q', made.dir, repo.dir);
  await box.call('track', { paths: [repo.dir] });
  await box.call('configure', { changes: { ignore: [pattern.replace('FULL', repo.dir)] } });
  await box.index();
  expect(box.filesHolding('wumpus')).toEqual([]);
  expect(box.filesHolding('loyalty')).not.toEqual([]);
  expect((await box.call('status', {})).warnings).toEqual([]);
});

test('a pattern that can match nothing is reported', async () => {
  const { call } = await createProject();
  await call('configure', { changes: { ignore: ['~/elsewhere/private', '!keep.js', '../private', '/build/out'] } });
  expect((await call('status', {})).warnings).toEqual([
    expect.stringContaining('in no tracked folder'),
    expect.stringContaining('no exception'),
    expect.stringContaining('out of the repository'),
  ]);
});

test('the command line says how much a pattern erases before it does', async () => {
  const { repo, about, cli } = await createProject();
  repo.commit('Add the pricing table', FILES);
  await about('');
  const refused = cli('ignore', 'private/');
  expect(refused.status).toBe(1);
  expect(refused.stderr).toMatch(/This erases 3 memories[^]*wumpus[^]*--yes/);
  expect(await about('wumpus')).toHaveLength(1);
  expect(cli('ignore', 'private/', '--yes').stdout).toContain('Erased 3 memories');
  expect(await about('wumpus')).toEqual([]);
});

test.each(['ignore', 'amend'])('a packet that served a comment goes with it at an %s', async (how) => {
  const { repo, about, call, filesHolding } = await createProject();
  const remark =
    '// Invoices for the wumpus account are rounded up to whole dollars.\n' +
    '// Their ledger rejects cents, and the import fails without an error.\n';
  repo.commit('Add rates', { 'private/round.ts': remark + code('roundInvoice') });
  await about('');
  const { text } = await call('context', {
    project: 'shop',
    task: 'invoices rounded ledger rejects cents in roundInvoice private/round.ts',
  });
  expect(text).toContain('wumpus');
  if (how === 'ignore') await call('configure', { changes: { ignore: ['private/'] } });
  else {
    writeFileSync(join(repo.dir, 'private/round.ts'), code('roundInvoice'));
    repo.git('commit', '-qa', '--amend', '--no-edit');
    await about('');
  }
  expect(filesHolding('wumpus')).toEqual([]);
});
