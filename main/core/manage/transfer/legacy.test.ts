import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createRemote, LEGACY_ROWS, syncAll, texts, writeLegacyFolder } from '../../../../testing/devices.ts';
import { createRepo } from '../../../../testing/repo.ts';
import { createHome, createSandbox } from '../../../../testing/sandbox.ts';

const CONFIG = {
  projects: [{ path: '/no/such/atlas', name: 'atlas' }],
  port: 3200,
  model: 'some-model',
  ignore: [
    '.env',
    '*.pem',
    '*.key',
    '*.p12',
    '*secret*',
    '*password*',
    '*token*',
    'node_modules',
    '.git',
    'dist',
    '.next',
  ],
  sync: { enabled: true, repo: 'ada/continuum-memories', autoSync: false },
};

function openLegacy(options: Parameters<typeof writeLegacyFolder>[1] = { config: CONFIG }) {
  const home = createHome();
  const path = writeLegacyFolder(home.home, options);
  return { ...createSandbox({ env: home.env }), ...home, path, bytes: readFileSync(path) };
}

test('the first use imports everything once, and leaves the old files as they were', async () => {
  const box = openLegacy();
  const memories = await box.memories();
  const one = (words: string) => memories.find(({ text }) => text.includes(words));
  expect(memories).toHaveLength(5);
  expect(one('on the server')).toMatchObject({
    text: 'Draw map tiles on the server',
    project: 'atlas',
    kind: 'decision',
    date: '2024-05-06T23:30:00.000Z',
    tags: ['tiles'],
    status: 'superseded',
    supersededBy: one('WebGL')?.id,
    source: { commit: 'a1'.repeat(20) },
  });
  expect(one('coordinates')).toMatchObject({ kind: 'pattern', reinforced: 2, sentiment: 'positive' });
  expect(one('café')).toMatchObject({ kind: 'change', project: 'ledger' });
  expect(one('Quarter')?.text).toBe('[WIP] Quarter ends need a second look');
  expect((await box.call('forget', { id: one('café')?.id ?? '' })).copies.join()).toContain(box.path);
  expect(box.json('list').memories).toHaveLength(4);
  expect(await box.call('import', { file: box.path })).toMatchObject({ added: 0, refused: [] });
  expect(box.notices.filter(({ type }) => type === 'message')).toHaveLength(1);
  expect(readFileSync(box.path).equals(box.bytes)).toBe(true);
  expect(readdirSync(box.home).filter((name) => name.startsWith('memories.db'))).toHaveLength(1);
  expect(JSON.parse(readFileSync(box.core.paths.config, 'utf8'))).toEqual(CONFIG);
});

test('a file with only the first six columns imports', async () => {
  expect(await texts(openLegacy({ columns: 6 }))).toHaveLength(5);
});

test('its settings keep working, though a path is gone, and its memories join the repository', async () => {
  const box = openLegacy();
  expect(await box.call('settings', {})).toMatchObject({ port: 3200, model: 'some-model' });
  expect((await box.call('status', {})).projects.find(({ name }) => name === 'atlas')?.health).toContain('missing');
  const repo = createRepo('atlas');
  repo.commit('Split labels at soft hyphens\n\nLong names overflowed because nothing could break them.', {
    'src/tokenizer.ts': '// Break here because of UNREAD reasons that matter.\n',
    '.env.local': '# Set because of UNREAD reasons that matter.\n',
  });
  await box.index(repo);
  const { memories } = await box.call('list', { project: 'atlas' });
  expect(memories).toHaveLength(4);
  expect(memories[0]?.source.files).toContain('src/tokenizer.ts');
  expect(box.filesHolding('UNREAD r')).toEqual([]);
});

test('its sync repository is pulled, without doubling what the database gave', async () => {
  const remote = createRemote();
  const rows = [...LEGACY_ROWS, { ...LEGACY_ROWS[0], id: 'c9', content: '[gotcha] Safari drops the seventh canvas' }];
  const pushed = JSON.stringify(rows.map((row) => Object.fromEntries(Object.entries(row).slice(0, 6))));
  remote.commit({ 'memories/atlas.json': pushed, 'memories/broken.json': '[{"id":' });
  const box = openLegacy();
  writeFileSync(
    join(box.user, '.gitconfig'),
    `[url "${remote.dir}"]\ninsteadOf = https://github.com/ada/continuum-memories.git\n`,
  );
  expect(await box.call('syncPull', {})).toMatchObject({ received: 1, setAside: [{ path: 'memories/broken.json' }] });
  expect(await texts(box)).toHaveLength(6);
  await box.call('syncPush', {});
  expect(remote.read('memories/atlas.json')).toBe(Buffer.from(pushed).toString('latin1'));
  const fresh = createSandbox();
  await fresh.call('syncInit', { remote: remote.dir });
  expect(await fresh.memories()).toEqual(await box.memories());
});

test('a damaged memories.db is reported, holds nothing up, and is imported once it is sound', async () => {
  const box = openLegacy();
  writeFileSync(box.path, box.bytes.subarray(0, 200));
  expect(await texts(box)).toEqual([]);
  expect(box.notices).toMatchObject([{ level: 'warning', text: expect.stringContaining(box.path) }]);
  writeFileSync(box.path, box.bytes);
  expect(await texts(box)).toHaveLength(5);
});

test('two computers that had the same rows end with the fuller record', async () => {
  const remote = createRemote();
  const [poor, rich] = [openLegacy({ columns: 6 }), openLegacy({})];
  await poor.memories();
  const expected = await rich.memories();
  for (const box of [poor, rich]) await box.call('syncInit', { remote: remote.dir });
  await syncAll(poor, rich);
  const tagged = (memories: typeof expected) => memories.filter(({ text }) => text.includes('tiles'));
  expect(tagged(await poor.memories())).toEqual(tagged(expected));
});
