import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createRemote, joinSync, syncAll, type Device } from '../../../../testing/devices.ts';
import { createRepo, tempDir } from '../../../../testing/repo.ts';
import { createHome, createSandbox } from '../../../../testing/sandbox.ts';

const note = (words: string) => `# Notes\n\nThe ${words} runs on the second cluster every night.\n`;
const statuses = async (box: Device) =>
  Object.fromEntries(
    (await box.memories()).flatMap(({ source, status, text }) =>
      source.type === 'document' ? [[/The (\w+)/.exec(text)?.[1], status]] : [],
    ),
  );

/** Restores a checkpoint that carries one `config.json` onto a computer that has another. */
async function restoreOnto(here: object, there: object | string | Buffer) {
  const [source, box] = [createSandbox(), createSandbox()];
  writeFileSync(
    source.core.paths.config,
    typeof there === 'string' || Buffer.isBuffer(there) ? there : JSON.stringify(there),
  );
  writeFileSync(box.core.paths.config, `// Mine\n${JSON.stringify(here)}`);
  const { notes } = await box.call('restore', { file: (await source.call('backup', {})).path });
  expect(readFileSync(box.core.paths.config, 'utf8')).toContain('// Mine');
  return { notes, settings: box.core.config.read() };
}

const team = (...projects: string[]) => ({ name: 'crew', repo: '/crew.git', author: 'Dev', projects });
const OPEN = {
  sync: { enabled: true, repo: '/own.git', autoSync: true },
  teams: [team('shop', 'client')],
  extractor: { backend: 'claude' },
  conversations: { tools: ['codex', 'gemini'] },
};
const CLOSED = {
  sync: { enabled: false, exclude: ['client'] },
  teams: [team('shop')],
  conversations: { tools: ['codex'] },
  documents: { defaults: false, exclude: [{ project: 'shop', path: 'legal' }] },
};

test.each([
  ['the checkpoint', OPEN, CLOSED, /made stricter.*sync\.enabled.*teams.*extractor\.backend/],
  ['this computer', CLOSED, OPEN, /not taken over.*sync\.enabled.*teams.*extractor\.backend/],
])('the stricter side wins when it is %s', async (_, here, there, told) => {
  const { notes, settings } = await restoreOnto({ ...here, ignore: ['mine/'] }, { ...there, ignore: ['theirs/'] });
  expect(settings).toMatchObject({ ...CLOSED, ignore: ['mine/', 'theirs/'], extractor: { backend: 'rules' } });
  expect(settings.sync.autoSync).toBe(false);
  expect(notes).toContainEqual(expect.stringMatching(told));
});

test('what both sides chose stays on, and preferences fill only the gaps', async () => {
  const { notes, settings } = await restoreOnto(
    { ...OPEN, port: 4100 },
    { ...OPEN, port: 4200, theme: 'dark', claudeBin: '/x' },
  );
  expect(settings).toMatchObject({ ...OPEN, port: 4100, theme: 'dark' });
  expect(notes).toEqual([
    expect.stringMatching(/taken over from.*: theme\.$/),
    expect.stringMatching(/not taken.*: port, claudeBin\.$/),
  ]);
});

test.each([
  ['a bad value', '{"theme":"sepia","teams":[{}],"extractor":{"reviewers":[1]},"sync":{"exclude":["client"]}}', false],
  ['a syntax error', '{"sync":{"exclude":["client"]} "port": 1', false],
  ['UTF-16', Buffer.from('\ufeff{"sync":{"exclude":["client"]}}', 'utf16le'), true],
])('exclusions come along from settings with %s', async (_, there, enabled) => {
  expect((await restoreOnto(OPEN, there)).settings.sync).toMatchObject({ exclude: ['client'], enabled });
});

test('after a restore elsewhere, an excluded project is not pushed and absent documents stay current', async () => {
  const remote = createRemote();
  const [first, second] = [await joinSync(remote), await joinSync(remote)];
  const [repo, notes] = [createRepo(), tempDir()];
  repo.commit('Start', { '.gitignore': 'local.md\n', 'local.md': note('backup'), 'old.md': note('report') });
  writeFileSync(join(notes, 'ideas.md'), note('import'));
  await first.index(repo);
  for (const path of [join(repo.dir, 'local.md'), join(repo.dir, 'old.md'), join(notes, 'ideas.md')])
    await first.call('docsAdd', { path });
  await first.call('add', { project: 'client', text: 'The zanzibar deal closes in May' });
  await first.call('syncExclude', { project: 'client', excluded: true });
  const { path } = await first.call('backup', {});

  for (const file of [join(repo.dir, 'local.md'), join(notes, 'ideas.md')]) rmSync(file);
  repo.commit('Drop the old notes', { 'old.md': null });
  await second.call('restore', { file: path });
  await second.index();
  await syncAll(second, first);
  expect(remote.history()).not.toContain('zanzibar');
  expect(await statuses(first)).toEqual({ backup: 'active', import: 'active', report: 'stale' });

  // Once a file has been read here, its deletion counts.
  writeFileSync(join(notes, 'ideas.md'), note('import'));
  await second.index();
  rmSync(join(notes, 'ideas.md'));
  await second.index();
  expect(await statuses(second)).toMatchObject({ backup: 'active', import: 'stale' });
});

test('a copied data folder makes nothing stale either', async () => {
  const [box, copy] = [createSandbox(), createHome()];
  const path = join(tempDir(), 'ideas.md');
  writeFileSync(path, note('import'));
  await box.call('docsAdd', { path });
  box.core.store.db.pragma('wal_checkpoint(TRUNCATE)');
  cpSync(box.home, copy.home, { recursive: true });
  rmSync(path);
  const other = createSandbox({ env: copy.env });
  await other.index();
  expect(await statuses(other)).toEqual({ import: 'active' });
});
