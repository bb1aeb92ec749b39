import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { openRepo, tempDir } from './repo.ts';
import { createSandbox } from './sandbox.ts';

export type Device = ReturnType<typeof createSandbox>;

/** A local bare repository, which stands in for a forge. */
export function createRemote(name = 'memories.git') {
  const dir = join(tempDir(), name);
  execFileSync('git', ['init', '-q', '--bare', '-b', 'main', dir]);
  const git = (...args: string[]) => execFileSync('git', args, { cwd: dir, encoding: 'latin1', maxBuffer: 1 << 28 });
  const files = () => git('ls-tree', '-r', '--name-only', 'main').split('\n').filter(Boolean);
  const read = (path: string) => git('show', `main:${path}`);
  return {
    dir,
    git,
    files,
    read,
    segments: () => files().filter((path) => path.includes('.jsonl')),
    /** The files as they stand. */
    tip: () => files().map(read).join('\n'),
    /** Every object that the repository has ever been sent. */
    history: () => git('cat-file', '--batch-all-objects', '--batch'),
    /** Commits as a person would, from a clone. */
    commit(changes: Record<string, string | Buffer | null>) {
      const clone = openRepo(tempDir());
      clone.git('clone', '-q', dir, '.');
      clone.commit('By hand', changes);
      clone.git('push', '-q', 'origin', 'HEAD:main');
    },
  };
}

export async function joinSync(remote: { dir: string }, options: Parameters<typeof createSandbox>[0] = {}) {
  const device = createSandbox(options);
  await device.call('syncInit', { remote: remote.dir });
  return device;
}

/** Pushes each device in turn until none has anything to send or receive. */
export async function syncAll(...devices: Device[]) {
  for (let round = 0; round < 6; round++) {
    let sent = 0;
    for (const device of devices) sent += (await device.call('syncPush', {})).sent;
    if (sent === 0) return;
  }
  throw new Error('The devices keep sending.');
}

export const texts = async (device: Device) => (await device.memories()).map(({ text }) => text).sort();

const row = (id: string, project: string, content: string, more: object = {}) => ({
  id,
  project,
  content,
  source: 'git_commit',
  created_at: '2024-05-06 23:30:00',
  metadata: JSON.stringify({ hash: id.repeat(40).slice(0, 40), message: 'feat: something' }),
  importance: 50,
  reinforced_count: 0,
  last_reinforced: null,
  tags: '[]',
  superseded_by: null,
  sentiment: 'neutral',
  ...more,
});

export const LEGACY_ROWS = [
  row('a1', 'atlas', '[decision] Draw map tiles on the server', { superseded_by: 'a2', tags: '["tiles"]' }),
  row('a2', 'atlas', '[decision] Draw map tiles in WebGL on the client', { tags: '["tiles","webgl"]' }),
  row('a3', 'atlas', '[pattern] Round coordinates to six places', {
    reinforced_count: 2,
    last_reinforced: '2024-06-01 08:00:00',
    sentiment: 'positive',
  }),
  row('b1', 'ledger', '[commit] Added the café report', { tags: 'not json', metadata: null }),
  row('b2', 'ledger', '[WIP] Quarter ends need a second look', { source: 'manual', metadata: '{}' }),
];

/** A data folder as Continuum 0.1 left it. Its first releases had only six columns. */
export function writeLegacyFolder(home: string, { columns = 12, config = {} } = {}) {
  const path = join(home, 'memories.db');
  mkdirSync(dirname(path), { recursive: true, mode: 0o755 });
  const db = new Database(path);
  const names = Object.keys(LEGACY_ROWS[0] ?? {}).slice(0, columns);
  db.exec(`CREATE TABLE memories (${names.join(', ')})`);
  const insert = db.prepare(`INSERT INTO memories VALUES (${names.map(() => '?').join(', ')})`);
  for (const each of LEGACY_ROWS) insert.run(Object.values(each).slice(0, columns));
  db.close();
  writeFileSync(join(home, 'config.json'), JSON.stringify(config, null, 2));
  return path;
}
