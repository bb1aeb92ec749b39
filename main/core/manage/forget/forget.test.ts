import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { texts } from '../../../../testing/devices.ts';
import { createRepo } from '../../../../testing/repo.ts';
import { createSandbox } from '../../../../testing/sandbox.ts';
import { requireMemory } from '../../records/memories/read.ts';
import { forgetMemory } from './forget.ts';

const MESSAGE = 'Drop the exporter\n\nWe removed it because zanzibar never paid for the licence.';

test('every version of a note leaves every byte, while another process has the store open', async () => {
  const box = createSandbox();
  for (let i = 0; i < 50; i++) await box.call('add', { project: 'notes', text: `Service ${i} listens on port ${i}` });
  const { id } = await box.call('add', { project: 'notes', text: 'The zanzibar deal closes in May' });
  await box.call('edit', { id, text: 'The quetzal deal closes in June', tags: ['xylophone'] });
  await box.call('use', { id, how: 'confirmed', note: 'Checked with marzipan' });
  await box.call('search', { query: 'quetzal', mode: 'keyword' });
  expect(box.json('forget', id).copies).toEqual([]);
  expect((await box.call('verify', {})).problems).toEqual([]);
  expect(await texts(box)).toHaveLength(50);
  for (const word of ['zanzibar', 'quetzal', 'xylophon', 'marzipan']) expect(box.filesHolding(word)).toEqual([]);
});

test('neither indexing, an amend, a rebuild nor an old export brings a commit’s words back', async () => {
  const box = createSandbox();
  const repo = createRepo();
  repo.commit('Start');
  repo.commit(MESSAGE);
  await box.index(repo);
  repo.git('commit', '--amend', '-qm', `${MESSAGE}\n\nTheir last invoice is still open.`);
  await box.index();
  const { path } = await box.call('export', { file: 'all.jsonl' });
  const { results } = await box.call('search', { query: 'zanzibar', mode: 'exact' });
  expect((await box.call('forget', { id: results[0]?.id ?? '' })).copies).toEqual([path]);
  expect(box.filesHolding('zanzibar')).toEqual([]);
  repo.write({ 'more.txt': 'more' });
  repo.git('add', '-A');
  repo.git('commit', '--amend', '--no-edit', '-q');
  await box.index();
  await box.call('import', { file: path });
  await box.call('reindex', {});
  expect(box.filesHolding('zanzibar')).toEqual([]);
  expect((await box.call('verify', {})).problems).toEqual([]);
});

test('a reader that is in the way is named, and the purge is finished later', async () => {
  const box = createSandbox();
  const { id } = await box.call('add', { project: 'notes', text: 'The zanzibar deal closes in May' });
  const reader = new Database(join(box.home, 'continuum.db'));
  reader.exec('BEGIN; SELECT * FROM events');
  expect((await box.call('forget', { id })).copies).toEqual([expect.stringContaining('until other processes')]);
  reader.close();
  await box.memories();
  expect(box.filesHolding('zanzibar')).toEqual([]);
});

test('a purge that a crash cut short is finished by the next command', async () => {
  const box = createSandbox();
  const { id } = await box.call('add', { project: 'notes', text: 'The zanzibar deal closes in May' });
  forgetMemory(box.core, requireMemory(box.core, id));
  box.json('list');
  expect(box.filesHolding('zanzibar')).toEqual([]);
});
