import { mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createRepo, tempDir } from '../../../../testing/repo.ts';
import { createSandbox } from '../../../../testing/sandbox.ts';

import { parseManifest } from './manifest.ts';

const ADR = 'docs/adr/0001-sessions.md';
const adr = (title: string, status: string, decision: string) =>
  `# ${title}\n\nDate: 2024-05-06\n\n## Status\n\n${status}\n\n## Context\n\nLogins have to survive a deploy.\n\n## Decision\n\n${decision}\n`;
const REDIS = adr('1. Session storage', 'Accepted', 'We will keep sessions in Redis. Keys must expire after 30 days.');
const note = (words: string) => `# Notes\n\nThe ${words} runs on the second cluster every night.\n`;

async function setUp(files: Record<string, string | Buffer>) {
  const box = createSandbox();
  const repo = createRepo();
  repo.commit('Start', files);
  await box.index(repo);
  const all = async () => (await box.memories()).filter(({ source }) => source.type === 'document');
  const current = async () => {
    await box.index();
    return (await all()).flatMap(({ status, text }) => (status === 'active' ? text : [])).sort();
  };
  return { ...box, repo, all, current };
}

test('an ADR gives an entry for each section, and facts that name their subject', async () => {
  const box = await setUp({ [ADR]: REDIS, 'docs/adr/template.md': REDIS, 'docs/guide.md': note('guide') });
  expect(await box.current()).toEqual([
    'Keys must expire after 30 days. (Session storage)',
    'Session storage › Context: Logins have to survive a deploy.',
    'Session storage › Decision: We will keep sessions in Redis. Keys must expire after 30 days.\n\nContext: Logins have to survive a deploy.',
    'We will keep sessions in Redis. (Session storage)',
  ]);
  const rule = (await box.all()).find(({ kind }) => kind === 'constraint');
  expect(rule).toMatchObject({ date: '2024-05-06T12:00:00Z', source: { path: ADR, section: 'Decision' } });
});

test("a question about a record's subject leads with its decision and context, and one about a part with that part", async () => {
  const aftermath = 'Redis must be backed up every night, because Redis holds the only copy. Redis costs more.';
  const box = await setUp({
    [ADR]: `${REDIS.replace('Session storage', 'Use Redis')}\n## Consequences\n\n${aftermath}\n`,
  });
  const found = async (query: string) => (await box.call('search', { query, mode: 'keyword' })).results;
  const results = await found('why redis');
  expect(results[0]).toMatchObject({ kind: 'decision', reason: 'Logins have to survive a deploy.' });
  expect(results.filter(({ text }) => text.includes('survive a deploy'))).toEqual(results.slice(0, 1));
  expect((await found('why is redis backed up every night'))[0]?.source.section).toBe('Consequences');
});

test('a decision that gains its context keeps its id, date and pin, and stands alone again without it', async () => {
  const bare = REDIS.replace(/## Context[^#]*/, '');
  const box = await setUp({ [ADR]: bare });
  const before = await box.current();
  const { id = '', date } = (await box.all()).find(({ text }) => text.includes('› Decision')) ?? {};
  await box.call('edit', { id, pinned: true });
  box.repo.write({ [ADR]: REDIS });
  await box.index();
  expect(await box.call('show', { id })).toMatchObject({
    date,
    pinned: true,
    status: 'active',
    text: expect.stringContaining('a deploy'),
  });
  box.repo.write({ [ADR]: bare });
  expect(await box.current()).toEqual(before);
});

test('a revision supersedes, going back restores, a move keeps and a deletion retires', async () => {
  const box = await setUp({ [ADR]: REDIS });
  const original = await box.current();
  box.repo.write({ [ADR]: REDIS.replace('Redis', 'Postgres') });
  expect(await box.current()).toEqual(original.map((text) => text.replace('Redis', 'Postgres')));
  const old = (await box.all()).find(({ text }) => text.startsWith('We will keep sessions in Redis'));
  expect(old?.successor?.text).toBe('We will keep sessions in Postgres. (Session storage)');
  expect((await box.call('review', {})).pending).toEqual([]);

  box.repo.write({ [ADR]: REDIS });
  expect(await box.current()).toEqual(original);
  box.repo.commit('Move it', { [ADR]: null, 'adr/0001-moved.md': REDIS });
  expect(await box.current()).toEqual(original);
  box.repo.commit('Delete it', { 'adr/0001-moved.md': null });
  expect(await box.current()).toEqual([]);
});

test("an ADR's status is honoured", async () => {
  const box = await setUp({ [ADR]: REDIS });
  box.repo.commit('Decide more', {
    'docs/adr/0002-cookies.md': adr(
      '2. Cookies',
      'Accepted\n\nSupersedes ADR-0001',
      'Sessions live in signed cookies.',
    ),
    'docs/adr/0003-graphql.md': adr('3. GraphQL', 'Rejected', 'We will expose the catalogue over GraphQL.'),
    'docs/adr/0004-kafka.md': adr('4. Kafka', 'Proposed', 'We will publish orders to Kafka.'),
    'docs/adr/0005-soap.md': adr('5. SOAP', 'Deprecated', 'We will talk SOAP to the warehouse.'),
  });
  expect((await box.current()).join()).not.toMatch(/Redis|Kafka|SOAP/);
  const about = async (words: string) => (await box.all()).find(({ text }) => text.includes(words));
  expect((await about('Decision: We will keep'))?.successor?.text).toContain('signed cookies');
  expect(await about('over GraphQL')).toMatchObject({ kind: 'rejected', text: expect.stringMatching(/^Rejected/) });
});

test('what the user retired or forgot does not come back with an edit', async () => {
  const box = await setUp({ [ADR]: REDIS });
  const id = async (start: string) => (await box.all()).find(({ text }) => text.startsWith(start))?.id ?? '';
  await box.call('outdate', { id: await id('Keys must') });
  await box.call('forget', { id: await id('Session storage › Context') });
  box.repo.write({ [ADR]: `${REDIS}\n## Consequences\n\nThe cluster needs persistence.\n` });
  expect((await box.current()).filter((text) => /^Keys must|survive a deploy/.test(text))).toEqual([]);
});

test("a forgotten fact leaves its section's entry too", async () => {
  const box = await setUp({});
  box.repo.write({ [ADR]: REDIS });
  await box.index();
  await box.call('forget', { id: (await box.all()).find(({ kind }) => kind === 'constraint')?.id ?? '' });
  expect(box.filesHolding('must expire')).toEqual([]);
});

test('only the purpose and architecture of a README are read, however it was saved', async () => {
  const readme = `# Shop\n\n[![CI](https://ci.example/b.svg)](https://ci.example)\n\nA **storefront** for [independent](https://x.example) bakers and their customers.\n
## Install\n\nDownload the installer from the releases page.\n\n\`\`\`sh\n# Architecture of the host\n\`\`\`\n\nArchitecture\n---\n\nOrders flow through one durable queue.\n`;
  const box = await setUp({ 'README.md': Buffer.from(`\ufeff${readme.replaceAll('\n', '\r\n')}`, 'utf16le') });
  expect(await box.current()).toEqual([
    'shop › Architecture: Orders flow through one durable queue.',
    'shop: A storefront for independent bakers and their customers.',
  ]);
});

test('a manifest adds files, globs and sections, but never what is refused', async () => {
  const outside = join(tempDir(), 'private.md');
  writeFileSync(outside, note('outsider'));
  const refused = ['CONTINUUM.md', 'TODO.md', 'docs/STATUS.md', 'evals/questions.md', 'docs/secrets.md'];
  const box = await setUp({
    'MEMORY.md': `# What to remember\n\n- docs/*.md\n- \`big.md#jobs\`\n- ../x.md\n${refused.map((p) => `- ${p}\n`).join('')}`,
    'docs/a.md': note('importer'),
    'docs/copy.md': `<!-- continuum:begin -->\n${note('snapshot')}<!-- continuum:end -->\n`,
    'big.md': `# Big\n\n## Jobs\n\nThe mailer drains the outbox.\n\n## Other\n\nThe printer jams on Mondays.\n`,
    ...Object.fromEntries(refused.map((path) => [path, note('refused job')])),
  });
  if (process.platform !== 'win32') symlinkSync(outside, join(box.repo.dir, 'docs/link.md'));
  expect(await box.current()).toEqual([expect.stringContaining('mailer'), expect.stringContaining('importer')]);
  const { documents } = await box.call('docs', {});
  expect(documents.filter(({ skipped }) => skipped).map(({ path }) => path)).toEqual(expect.arrayContaining(refused));
  await expect(box.call('docsAdd', { project: 'shop', path: 'CONTINUUM.md' })).rejects.toThrow('Continuum wrote it');
});

test('docs add and remove work on a repository and on notes', async () => {
  const box = await setUp({ [ADR]: REDIS, 'design/jobs.md': note('importer') });
  const notes = join(box.user, 'notes');
  mkdirSync(notes);
  writeFileSync(join(notes, 'ops.md'), note('backup'));
  expect(box.json('docs', 'add', join(box.repo.dir, 'design'), 'notes').documents).toMatchObject([
    { project: 'shop', path: 'design/jobs.md', memories: 1 },
    { project: 'notes', via: 'notes', memories: 1 },
  ]);
  await box.call('docsRemove', { project: 'shop', path: 'docs/adr' });
  await box.call('docsRemove', { project: 'shop', path: 'design' });
  renameSync(notes, `${notes}-unmounted`);
  expect(await box.current()).toEqual([expect.stringContaining('backup')]);
  renameSync(`${notes}-unmounted`, notes);
  rmSync(join(notes, 'ops.md'));
  expect(await box.current()).toEqual([]);
  await expect(box.call('docsAdd', { project: 'shop', path: 'nowhere.md' })).rejects.toThrow('no such file');
});

test('a manifest may be written in several ways', () => {
  const text = `Read these, and/or ask.\n\n* [Design](docs/my%20design.md#caching) - why\n1. docs\\ops.md (sections: Deploys, On call)
- README.md\n  - Purpose\n- !docs/old/\n\n## Exclude\n\n- drafts/**\n`;
  expect(parseManifest(text)).toEqual({
    include: [
      { path: 'docs/my design.md', sections: ['caching'] },
      { path: 'docs/ops.md', sections: ['Deploys', 'On call'] },
      { path: 'README.md', sections: ['Purpose'] },
    ],
    exclude: ['docs/old/', 'drafts/**'],
  });
});

const OUTBOX = (opening: string) =>
  `# Shop\n\n## Architecture\n\n${opening} through a Postgres outbox. We use an [outbox](https://x.example) instead of Kafka\nbecause zanzibar has two operators. Invoices must never be edited.\n`;

test('a forgotten fact stays out of the later revisions of its section, also after a restore', async () => {
  const box = await setUp({ 'README.md': OUTBOX('Orders flow') });
  const { path } = await box.call('backup', { file: join(box.user, 'before') });
  await box.call('forget', { id: (await box.all()).find(({ kind }) => kind === 'decision')?.id ?? '' });
  expect(box.filesHolding('zanzibar')).toEqual([]);
  await box.call('restore', { file: path });
  box.repo.commit('Reword', { 'README.md': OUTBOX('All orders and refunds flow') });
  expect(await box.current()).toContainEqual(expect.stringMatching(/refunds flow.*\[forgotten\]\. Invoices/));
  expect(box.filesHolding('zanzibar')).toEqual([]);
});

test('a forgotten section takes its facts with it', async () => {
  const box = await setUp({ 'README.md': OUTBOX('Orders flow') });
  await box.call('forget', { id: (await box.all()).find(({ text }) => text.includes('›'))?.id ?? '' });
  expect(await box.current()).toEqual([]);
  expect(box.filesHolding('zanzibar')).toEqual([]);
});

test('the commit that wrote a forgotten fact keeps its message until that is forgotten too', async () => {
  const box = await setUp({ 'a.txt': 'a' });
  const commit = box.repo.commit('Describe the quetzal design', { 'README.md': OUTBOX('Orders flow') });
  await box.index();
  await box.call('forget', { id: (await box.all()).find(({ kind }) => kind === 'decision')?.id ?? '' });
  expect(box.filesHolding('zanzibar')).toEqual([]);
  const [memory] = (await box.call('list', { commit })).memories;
  expect(memory?.text).toContain('quetzal');
  await box.call('forget', { id: memory?.id ?? '' });
  expect(box.filesHolding('quetzal')).toEqual([]);
  expect((await box.call('verify', {})).problems).toEqual([]);
});

test("a document's byline and its own changelog are no memories", async () => {
  const design = `# Cache\n\n> Status: reviewed, last edited by Bob\n\n## Prices\n\nPrices are cached for five minutes.\n\n## Changelog\n\n- 2026-01-01 initial version\n`;
  const box = await setUp({ 'MEMORY.md': '- design.md', 'design.md': design });
  expect(await box.current()).toEqual(['Cache › Prices: Prices are cached for five minutes.']);
});

test('two sections of one document do not contradict each other', async () => {
  const pros = '## Why should I use the shop?\n\nThe ledger keeps every price in integer cents, so totals are exact.';
  const cons = "## Why shouldn't I use the shop?\n\nThe ledger has no support for currencies with three decimals.";
  const box = await setUp({ 'README.md': `# Shop\n\n${pros}\n\n${cons}\n` });
  expect(await box.current()).toHaveLength(2);
  expect((await box.call('review', {})).pending).toEqual([]);
});

test('every file that is passed over is listed with its cause', async () => {
  const box = await setUp({
    'MEMORY.md': '- docs/*.md',
    'docs/adr/0001-odd.md': adr('1. Kafka', 'Simmering', 'We will publish orders to Kafka.'),
    'docs/adr/0002-empty.md': '# 2. Nothing\n',
    'docs/adr/0003-scan.pdf': '%PDF',
    'docs/adr/README.md': note('index'),
    'docs/adr/template.md': REDIS,
    'docs/queue.md': note('order queue'),
    'docs/tasks.md': '# Tasks\n\n- [ ] Move the importer\n\n## Done\n\nThe mailer drains the outbox.\n',
  });
  const { documents } = await box.call('docs', {});
  expect(Object.fromEntries(documents.map(({ path, skipped }) => [path.slice(5), skipped]))).toEqual({
    'adr/0001-odd.md': expect.stringContaining('"Simmering", is not understood'),
    'adr/0002-empty.md': expect.stringContaining('no text'),
    'adr/0003-scan.pdf': expect.stringContaining('not Markdown'),
    'adr/README.md': expect.stringContaining('index'),
    'adr/template.md': expect.stringContaining('blank form'),
    'queue.md': undefined,
    'tasks.md': expect.stringContaining('work queue'),
  });
  expect(await box.current()).toEqual([expect.stringContaining('order queue')]);
});

test('a record stays superseded when its successor is, and a proposal supersedes nothing', async () => {
  const box = await setUp({
    [ADR]: REDIS,
    'docs/adr/0002-b.md': adr('2. Cookies', 'Superseded by ADR-3\n\nSupersedes ADR-1', 'Sessions live in cookies.'),
    'docs/adr/0003-c.md': adr('3. Tokens', 'Accepted', 'Use JWT.'),
    'docs/adr/0004-d.md': adr('4. Passkeys', 'Proposed\n\nSupersedes ADR-3', 'Sessions give way to passkeys.'),
  });
  const { documents } = await box.call('docs', {});
  expect(documents.map(({ status }) => status)).toEqual(['superseded', 'superseded', 'accepted', 'proposed']);
  expect(await box.current()).toContain('Tokens › Decision: Use JWT.\n\nContext: Logins have to survive a deploy.');
});

test("a Y-statement and MADR's list of reasons are read whole", async () => {
  const box = await setUp({
    'adr/1.md': `# Queue\n\nIn the context of orders, facing bursts, we decided for Kafka and neglected cron polling, to achieve a steady load, accepting one more service.\n`,
    'adr/2.md': `# Mail\n\n## Decision Outcome\n\nChosen option: "Own relay", because\n\n* the hosted one costs too much\n`,
  });
  expect((await box.all()).map(({ reason, alternative, tradeoff }) => [reason, alternative, tradeoff]).sort()).toEqual([
    ['because the hosted one costs too much.', undefined, undefined],
    ['to achieve a steady load', 'cron polling', 'accepting one more service'],
  ]);
});

test('the last word on a path holds: adding a folder again brings back what was removed from it', async () => {
  const box = await setUp({ 'design/a.md': note('importer'), 'design/b.md': note('mailer'), [ADR]: REDIS });
  const after = async (operation: 'docsAdd' | 'docsRemove', path: string) => {
    await box.call(operation, { project: 'shop', path });
    return (await box.current())
      .join()
      .match(/importer|mailer|Redis(?=\. Keys)/g)
      ?.sort()
      .join();
  };
  expect(await after('docsAdd', 'design')).toBe('Redis,importer,mailer');
  expect(await after('docsRemove', 'design/a.md')).toBe('Redis,mailer');
  expect(await after('docsAdd', 'design/')).toBe('Redis,importer,mailer');
  expect(await after('docsRemove', 'docs')).toBe('importer,mailer');
  expect(await after('docsAdd', ADR)).toBe('Redis,importer,mailer');
  expect(await after('docsRemove', 'docs/adr')).toBe('importer,mailer');
});
