import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { texts, type Device } from '../../../../testing/devices.ts';
import { writeOldStore } from '../../../../testing/old-store.ts';
import { createHome, createSandbox } from '../../../../testing/sandbox.ts';
import { MIGRATIONS } from '../../base/store/migrations/index.ts';
import { checkpointIfDue } from './backup.ts';
import { restoreCheckpoint } from './restore.ts';

const DAY_MS = 86_400_000;
const ROT = "UPDATE events SET payload = replace(payload, 'Tuesdays', 'Thursday')";
const add = (box: Device, text: string) => box.call('add', { project: 'notes', text });
const listed = async (box: Device) => (await box.call('checkpoints', {})).checkpoints.map(({ path }) => path);
const cut = (path: string) => writeFileSync(path, readFileSync(path).subarray(0, -40));

test('a log that does not verify makes no checkpoint and drops none, and a restore keeps it aside', async () => {
  let now = Date.now();
  const box = createSandbox({ now: () => now });
  await add(box, 'Deploys go out on Tuesdays');
  await checkpointIfDue(box.core);
  const good = await listed(box);
  box.core.store.db.exec(ROT);
  for (let day = 1; day <= 4; day++) {
    now += 2 * DAY_MS;
    await add(box, `Day ${day} had ${day} releases`);
    await expect(checkpointIfDue(box.core)).rejects.toThrow('does not verify, so no checkpoint was made');
  }
  await expect(box.call('backup', { file: 'out' })).rejects.toThrow('content was altered');
  expect(existsSync(join(box.user, 'out'))).toBe(false);
  const { previous } = await box.call('restore', {});
  expect([await texts(box), await listed(box)]).toEqual([['Deploys go out on Tuesdays'], good]);
  expect(readFileSync(join(previous ?? '', 'continuum.db'), 'latin1')).toContain('Day 4 had');
});

test.each([
  ['sound', '', 2],
  ['altered', ROT, 3],
])('an upgrade of a %s log drops old checkpoints only if its own restores', async (_, sql, kept) => {
  const source = createSandbox();
  await add(source, 'Deploys go out on Tuesdays');
  source.core.store.db.exec(sql);
  const old = createHome();
  writeOldStore(old.home, MIGRATIONS.length - 1, source.core.paths.database);
  mkdirSync(join(old.home, 'checkpoints'));
  for (const day of [1, 2])
    writeFileSync(join(old.home, `checkpoints/2025-01-0${day}T00-00-00.000Z-migration.checkpoint`), 'x');
  expect(await listed(createSandbox({ env: old.env }))).toHaveLength(kept);
});

test.each([365, -365])('a clock that was %i days off does not decide which checkpoint is newest', async (days) => {
  let now = Date.now();
  const box = createSandbox({ now: () => now });
  for (const [step, offset] of [days, days + 2, days + 4, 0, days].entries()) {
    now = Date.now() + offset * DAY_MS;
    await add(box, `Step ${step} had ${step} releases`);
    await checkpointIfDue(box.core);
    await box.call('restore', {});
    expect(await texts(box)).toHaveLength(step + 1);
  }
});

test("an earlier version's checkpoints are older than any new one, and those from the future are oldest", async () => {
  const box = createSandbox();
  const old = ['2025-02-01', '2025-01-01', '2999-01-01'].map((day) =>
    join(box.home, 'checkpoints', `${day}T00-00-00.000Z-manual.checkpoint`),
  );
  for (const path of old) renameSync((await box.call('backup', {})).path, path);
  const { path } = await box.call('backup', {});
  expect(await listed(box)).toEqual([path, ...old]);
});

test('a checkpoint that does not verify is reported, and a restore goes back to the newest that does', async () => {
  const box = createSandbox();
  await add(box, 'Deploys go out on Tuesdays');
  const good = (await box.call('backup', {})).path;
  await add(box, 'Staging resets every night');
  const bad = (await box.call('backup', {})).path;
  cut(bad);
  expect(box.cli('checkpoints', '--verify')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`${bad}: It is cut off`),
  });
  await expect(box.call('restore', { file: bad })).rejects.toThrow('cut off');
  expect(box.cli('restore')).toMatchObject({
    stdout: expect.stringContaining(`Restored 1 memory from ${good}`),
    stderr: expect.stringContaining(`Passed over ${bad}`),
  });
  cut(good);
  await expect(box.call('restore', {})).rejects.toThrow(/No checkpoint .* can be restored/);
});

test('a wrong passphrase never falls back to an older checkpoint, though a recovery may pass one over', async () => {
  const box = createSandbox();
  const { path } = await box.call('backup', {});
  await box.call('backup', { passphrase: 'correct horse' });
  await expect(box.call('restore', { passphrase: 'wrong' })).rejects.toThrow('does not open with this passphrase');
  expect(await restoreCheckpoint(box.core, {}, async () => null)).toMatchObject({
    path,
    notes: [expect.stringContaining('is encrypted')],
  });
});

test('a lost database is offered the newest checkpoint, and with none its loss is still told', () => {
  const home = createHome();
  const database = join(home.home, 'continuum.db');
  expect(home.cli('add', 'notes', 'Deploys go out on Tuesdays').stderr).toBe('');
  const { path } = home.json('backup');
  rmSync(database);
  expect(home.cli('status')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/is missing.*continuum restore/),
  });
  expect(existsSync(database)).toBe(false);
  expect(home.json('restore')).toMatchObject({ path, memories: 1, previous: null });
  rmSync(database);
  home.json('restore', '--empty');
  expect(home.json('list').memories).toEqual([]);
  for (const file of [database, path]) rmSync(file);
  expect(home.cli('status')).toMatchObject({ status: 0, stderr: expect.stringContaining('was missing') });
});

test('an export or a backup replaces only its own earlier output, unless it is forced', async () => {
  const box = createSandbox();
  await add(box, 'Deploys go out on Tuesdays');
  const other = new Database(':memory:').exec('CREATE TABLE recipes (name)').serialize();
  const foreign = [
    '# Continuum memories\n\nMy essay.\n',
    '{"continuum":1}',
    gzipSync(other),
    'age-encryption.org/v1\n',
  ];
  const file = join(box.user, 'thesis.md');
  for (const [name, unlike] of [
    ['export', 'backup'],
    ['backup', 'export'],
  ] as const) {
    for (const content of foreign) {
      writeFileSync(file, content);
      await expect(box.call(name, { file })).rejects.toThrow('was left as it is');
      expect(readFileSync(file).equals(Buffer.from(content))).toBe(true);
    }
    expect(box.cli(name, file).stderr).toContain('--force');
    box.json(name, file, '--force');
    await createSandbox().call(name, { file });
    await box.call(name, { file });
    await expect(box.call(unlike, { file })).rejects.toThrow('was left as it is');
  }
  writeFileSync(join(box.user, 'empty'), '');
  for (let round = 0; round < 2; round++) {
    await box.call('export', { file: 'empty' });
    await box.call('backup', { file: 'sealed', passphrase: 'correct horse' });
  }
  await expect(box.call('export', { file: box.core.paths.database, force: true })).rejects.toThrow('data folder');
  expect(readdirSync(box.user).sort()).toEqual(['.continuum', 'empty', 'sealed', 'thesis.md']);
});
