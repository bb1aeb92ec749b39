import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { texts } from '../../../../testing/devices.ts';
import { writeOldStore } from '../../../../testing/old-store.ts';
import { createHome, createSandbox } from '../../../../testing/sandbox.ts';
import { openCore } from '../../api/open.ts';
import { restoreCheckpoint } from '../../manage/backup/restore.ts';
import { closeCore } from '../core/open.ts';
import { tryLock } from './lock.ts';
import { MIGRATIONS } from './migrations/index.ts';

function withDatabase(make: (path: string) => void) {
  const home = createHome();
  const path = join(home.home, 'continuum.db');
  mkdirSync(home.home);
  make(path);
  return { ...home, path, bytes: readFileSync(path) };
}

test.each([
  ['newer', (path: string) => new Database(path).exec('PRAGMA user_version = 999').close(), 'newer Continuum'],
  ['damaged', (path: string) => writeFileSync(path, 'not a database, '.repeat(99)), 'is damaged'],
  ['foreign', (path: string) => new Database(path).exec('CREATE TABLE recipes (name)').close(), 'is damaged'],
])('a %s file gets a clear message and keeps every byte', (_, make, cause) => {
  const { env, path, bytes } = withDatabase(make);
  expect(() => openCore({ env })).toThrow(cause);
  expect(readFileSync(path).equals(bytes)).toBe(true);
});

test('a store that was cut to nothing is not mistaken for a new one', () => {
  const home = createHome();
  home.json('backup');
  writeFileSync(join(home.home, 'continuum.db'), '');
  expect(() => openCore({ env: home.env })).toThrow('is damaged');
});

test('a process that outlives an upgrade stops, and no restore replaces the newer store', async () => {
  const box = createSandbox();
  await box.call('backup', {});
  new Database(box.core.paths.database).exec('PRAGMA user_version = 999').close();
  await expect(box.call('add', { project: 'notes', text: 'Too late for port 80' })).rejects.toThrow('newer Continuum');
  await expect(restoreCheckpoint(box.core, {})).rejects.toThrow('newer Continuum');
});

test.each(MIGRATIONS.slice(1).map((_, i) => i + 1))(
  'schema %i migrates, after a checkpoint that restores',
  async (version) => {
    const source = createSandbox();
    await source.call('add', { project: 'notes', text: 'Deploys go out on Tuesdays' });
    const old = createHome();
    writeOldStore(old.home, version, source.core.paths.database);
    const box = createSandbox({ env: old.env });
    expect(await box.memories()).toEqual(await source.memories());
    const { checkpoints } = await box.call('checkpoints', {});
    expect(checkpoints).toMatchObject([{ reason: 'migration' }]);
    await box.call('add', { project: 'notes', text: 'Staging resets every night' });
    await box.call('restore', {});
    expect(await texts(box)).toEqual(['Deploys go out on Tuesdays']);
  },
);

test.skipIf(process.platform === 'win32')('the data folder is closed to others, also if it was open', async () => {
  const box = createSandbox();
  await box.call('configure', { changes: { port: 4100 } });
  const { path } = await box.call('backup', { file: box.user });
  chmodSync(box.home, 0o755);
  closeCore(openCore({ env: box.env }));
  const paths = [box.home, path, ...readdirSync(box.home).map((name) => join(box.home, name))];
  expect(paths.filter((each) => statSync(each).mode & 0o077)).toEqual([]);
});

test('a lock has one holder at a time', () => {
  const { home } = createHome();
  const release = tryLock(home, 'ingest');
  expect([typeof release, tryLock(home, 'ingest')]).toEqual(['function', null]);
  release?.();
  expect(tryLock(home, 'ingest')).not.toBeNull();
});
