import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { createRemote, joinSync, syncAll, texts, type Device } from '../../../../testing/devices.ts';
import { createRepo } from '../../../../testing/repo.ts';
import { createHome, createSandbox } from '../../../../testing/sandbox.ts';
import { checkpointIfDue, checkpointInBackground } from './backup.ts';

const add = (box: Device, text: string) => box.call('add', { project: 'notes', text });
const find = async (box: Device, query: string) => (await box.call('search', { query, mode: 'keyword' })).results;

test('a restore goes back under an open process, keeps what it replaces, and forgets again', async () => {
  const box = createSandbox();
  await add(box, 'Deploys go out on Tuesdays');
  const secret = await add(box, 'The zanzibar deal closes in May');
  const { path } = await box.call('backup', { file: 'safe.checkpoint' });
  await add(box, 'Staging resets every night');
  expect((await box.call('forget', { id: secret.id })).copies).toEqual([path]);
  expect(await find(box, 'staging')).toHaveLength(1);
  const { previous } = box.json('restore', path);
  expect(await texts(box)).toEqual(['Deploys go out on Tuesdays']);
  expect([(await find(box, 'staging')).length, (await find(box, 'deploys')).length]).toEqual([0, 1]);
  await box.call('restore', { file: previous });
  expect(await find(box, 'staging')).toHaveLength(1);
  await add(box, 'Writes still work after 2 restores');
  expect((await box.call('verify', {})).problems).toEqual([]);
  expect(box.filesHolding('zanzibar')).toEqual([]);
});

test('a wrong passphrase, a cut-off file or a flipped bit changes nothing; the right one restores elsewhere', async () => {
  const [box, other] = [createSandbox(), createSandbox()];
  await add(box, 'Deploys go out on Tuesdays');
  await box.call('configure', { changes: { port: 4100 } });
  await add(other, 'Staging resets every night');
  const sealed = await box.call('backup', { file: 'sealed', passphrase: 'correct horse' });
  const open = readFileSync((await box.call('backup', {})).path);
  const flipped = Buffer.from(open).fill(~(open[open.length >> 1] ?? 0), open.length >> 1, (open.length >> 1) + 1);
  const file = join(other.user, 'given');
  for (const [bytes, passphrase, cause] of [
    [readFileSync(sealed.path), undefined, 'is encrypted'],
    [readFileSync(sealed.path), 'wrong', 'does not open with this passphrase'],
    [readFileSync(sealed.path).subarray(0, -9), 'correct horse', 'cut off'],
    [open.subarray(0, -9), undefined, 'cut off'],
    [flipped, undefined, 'cut off or damaged'],
    [Buffer.alloc(0), undefined, 'not a checkpoint'],
  ] as const) {
    writeFileSync(file, bytes);
    await expect(other.call('restore', { file, passphrase })).rejects.toThrow(cause);
  }
  expect(await texts(other)).toEqual(['Staging resets every night']);
  expect(readdirSync(join(other.home, 'scratch'))).toEqual([]);
  await other.call('restore', { file: sealed.path, passphrase: 'correct horse' });
  expect(await other.memories()).toEqual(await box.memories());
  expect((await other.call('settings', {})).port).toBe(4100);
});

test('a restored store does not fork its chain, and gets its later self back by sync', async () => {
  const box = await joinSync(createRemote());
  await add(box, 'Before the checkpoint: port 1');
  await box.call('backup', {});
  await add(box, 'After the checkpoint: port 2');
  await syncAll(box);
  await box.call('restore', {});
  await add(box, 'After the restore: port 3');
  await syncAll(box);
  expect(await texts(box)).toHaveLength(3);
  expect(box.core.store.sql('SELECT 1 FROM events GROUP BY device, seq HAVING count(*) > 1').all()).toEqual([]);
});

test('automatic checkpoints wait for their time and for news, and keep a few generations', async () => {
  let now = Date.UTC(2026, 0, 1);
  const box = createSandbox({ now: () => now });
  const days = async () => (await box.call('checkpoints', {})).checkpoints.map(({ time }) => time.slice(8, 10));
  await box.call('backup', {});
  for (let day = 2; day <= 7; day++) {
    now = Date.UTC(2026, 0, day);
    if (day < 7) await add(box, `Day ${day} had ${day} deploys`);
    await checkpointIfDue(box.core);
    now += 3_600_000;
    await checkpointIfDue(box.core);
  }
  expect(await days()).toEqual(['06', '05', '04', '01']);
  await box.call('restore', {});
  expect(await find(box, 'deploys')).toHaveLength(5);
});

test('the automatic checkpoint of a large store is made by another process', async () => {
  const box = createSandbox();
  await add(box, 'Deploys go out on Tuesdays');
  await checkpointInBackground(box.core, new AbortController().signal, 0);
  expect((await box.call('checkpoints', {})).checkpoints).toMatchObject([{ reason: 'automatic' }]);
});

test('a damaged store is offered the newest checkpoint, is set aside whole, and what was forgotten stays so', () => {
  const home = createHome();
  const database = join(home.home, 'continuum.db');
  home.json('add', 'notes', 'Deploys go out on Tuesdays');
  const { id } = home.json('add', 'notes', 'The zanzibar deal closes in May');
  const { path } = home.json('backup');
  home.json('forget', id);
  expect(home.cli('restore', '--empty').stderr).toContain('is not damaged');
  const damaged = readFileSync(database).fill(7, 0, 8192);
  writeFileSync(database, damaged);
  expect(home.cli('list')).toMatchObject({ status: 1, stderr: expect.stringContaining(path) });
  const { previous, memories } = home.json('restore');
  expect(readFileSync(join(previous, 'continuum.db')).equals(damaged)).toBe(true);
  expect([memories, home.json('verify').ok, home.filesHolding('zanzibar')]).toEqual([1, true, []]);
  writeFileSync(database, damaged);
  rmSync(path);
  expect(existsSync(home.json('restore', '--empty').previous)).toBe(true);
  expect(home.json('list').memories).toEqual([]);
});

test("a backup or an export never replaces the data folder's own files", async () => {
  const box = createSandbox();
  await expect(box.call('backup', { file: box.core.paths.database })).rejects.toThrow('belongs to the data folder');
  await expect(box.call('export', { file: box.core.paths.config })).rejects.toThrow('belongs to the data folder');
  await expect(box.call('backup', { file: 'no/such/place' })).rejects.toThrow('There is no folder');
});

test('reindex gives the same memories and the same search results, and mends what verify found', async () => {
  const box = createSandbox({ now: () => Date.UTC(2026, 0, 1) });
  const repo = createRepo();
  for (const name of ['cart', 'session', 'search'])
    repo.commit(`Cache the ${name}\n\nIt was slow because of ${name} joins.`);
  repo.git('revert', '--no-edit', 'HEAD');
  await box.index(repo);
  await box.call('edit', { id: (await add(box, 'The cache is Redis')).id, pinned: true });
  const state = async () => [await box.memories(), await find(box, 'cache'), await find(box, 'slow joins')];
  const before = await state();
  box.core.store.db.exec("UPDATE memories SET text = 'x' WHERE pinned");
  expect((await box.call('verify', {})).problems).toEqual([expect.stringContaining('continuum reindex')]);
  await box.call('reindex', {});
  expect(await state()).toEqual(before);
  expect((await box.call('verify', {})).ok).toBe(true);
});

test.each([
  ["UPDATE events SET payload = replace(payload, 'first', 'worst') WHERE seq = 1", 'content was altered'],
  ['UPDATE events SET time = time + 1 WHERE seq = 2', 'does not match its hash'],
  ['UPDATE events SET payload = NULL WHERE seq = 2', 'content is gone'],
  ['DELETE FROM events WHERE seq = 1', 'before it is missing'],
  ['DELETE FROM events WHERE seq = 3', 'does not end where it should'],
])('verify finds %s', async (sql, problem) => {
  const box = createSandbox();
  for (const nth of ['first', 'second', 'third']) await box.call('journalWrite', { text: `My ${nth} day on the job.` });
  box.core.store.db.exec(sql);
  expect(await box.call('verify', {})).toMatchObject({ ok: false, problems: [expect.stringContaining(problem)] });
});

test('a store whose log does not verify can be set aside, as verify offers', () => {
  const { cli, home } = createHome();
  for (const text of ['I suspect the scheduler.', 'Two of them were running.']) cli('journal', 'write', text);
  new Database(join(home, 'continuum.db')).exec("DELETE FROM events WHERE payload LIKE '%suspect%'").close();
  expect(cli('verify').stderr).toContain('restore --empty');
  expect(cli('restore', '--empty').stdout).toContain('damaged-');
  expect(cli('verify').status).toBe(0);
});
