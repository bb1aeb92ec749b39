import { spawn } from 'node:child_process';
import { hash } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import type { Call } from '../../../../shared/contract/index.ts';
import { DEFAULT_IGNORE } from '../../../../shared/settings.ts';
import { createRemote, joinSync, type Device } from '../../../../testing/devices.ts';
import { LONG, SEED } from '../../../../testing/fuzz.ts';
import { comment } from '../../../../testing/leaks.ts';
import { createLongHistory } from '../../../../testing/long-history.ts';
import { writeOldStore } from '../../../../testing/old-store.ts';
import { createRepo } from '../../../../testing/repo.ts';
import { CLI, createHome, createSandbox, ROOT } from '../../../../testing/sandbox.ts';
import { code } from '../../../../testing/workflow.ts';
import { resolvePaths } from '../../../system/paths.ts';
import { call } from '../../api/call.ts';
import { openCore } from '../../api/open.ts';
import { openConfig } from '../../base/config/config.ts';
import { closeCore } from '../../base/core/open.ts';

const KILLS = LONG ? 50 : 2;
const COMMITS = 120;
const SWITCH = pathToFileURL(join(ROOT, 'testing', 'kill-switch.ts')).href;

type Home = ReturnType<typeof createHome>;

interface Scenario {
  /** Fills a new data folder, and returns the command that is to be killed in it. */
  prepare(home: Home): string[];
  /** Ids that must be there whenever it is killed. */
  readonly acknowledged: readonly string[];
  /** Does the same work again, to its end. */
  finish(run: Call): Promise<unknown>;
  /** Words that no file of the data folder may hold in the end. */
  readonly erased?: readonly string[];
  /** Looks at what lies outside the data folder. */
  inspect?(expected: unknown): Promise<void>;
}

/** Runs a command until the given step. Returns how many steps it took, or null if it was killed. */
async function runUntil({ env, user }: Home, args: string[], at: number, late: number) {
  const child = spawn(process.execPath, ['--import', SWITCH, CLI, ...args], {
    env: { ...env, KILL_AT: String(at), KILL_LATE: String(late) },
    cwd: user,
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
  });
  let [said, errors] = ['', ''];
  child.stderr?.on('data', (chunk) => (errors += chunk));
  child.stdio[3]?.on('data', (chunk) => {
    if ((said += chunk).startsWith('now')) setTimeout(() => child.kill('SIGKILL'), late);
  });
  const [code, signal] = await once(child, 'close');
  if (signal === 'SIGKILL') return null;
  expect(code, errors).toBe(0);
  return Number(said.replace('now', ''));
}

async function inHome<T>({ env }: Home, work: (run: Call) => Promise<T>) {
  const core = openCore({ env });
  try {
    return await work((name, input) => call(core, name, input));
  } finally {
    closeCore(core);
  }
}

const everything = async (run: Call) => (await run('list', { limit: 0 })).memories;

async function killRepeatedly(scenario: Scenario) {
  const calm = createHome();
  const steps = (await runUntil(calm, scenario.prepare(calm), 0, 0)) ?? 0;
  const expected = await inHome(calm, everything);
  expect(expected.length).toBeGreaterThan(COMMITS / 2);
  const random = (...key: number[]) => hash('sha256', [SEED, ...key].join(), 'buffer').readUInt32BE();
  let kills = 0;
  // A late kill may find the command finished, and then it does not count.
  for (let trial = 0; trial < KILLS * 5 && kills < KILLS; trial++) {
    const [at, late] = [1 + (random(trial, 0) % steps), trial % 2 && 1 + (random(trial, 1) % 20)];
    const home = createHome();
    if ((await runUntil(home, scenario.prepare(home), at, late)) !== null) continue;
    const where = `killed ${late} ms after step ${at} of ${steps}`;
    await inHome(home, async (run) => {
      expect((await run('verify', {})).problems, where).toEqual([]);
      const ids = (await everything(run)).map(({ id }) => id);
      expect(ids, where).toEqual(expect.arrayContaining([...scenario.acknowledged]));
      await scenario.finish(run);
      expect(await everything(run), where).toEqual(expected);
      expect((await run('verify', {})).problems, where).toEqual([]);
    });
    for (const word of scenario.erased ?? []) expect(home.filesHolding(word), where).toEqual([]);
    await scenario.inspect?.(expected);
    rmSync(home.user, { recursive: true, force: true, maxRetries: 5 });
    kills++;
  }
  expect(kills).toBe(KILLS);
}

const note = async (box: Device, text: string) => (await box.call('add', { project: 'notes', text })).id;

function copyOf(box: Device, { home }: Home) {
  box.core.store.db.pragma('wal_checkpoint(TRUNCATE)');
  cpSync(box.home, home, { recursive: true });
}

describe.skipIf(process.platform === 'win32')('a SIGKILL at a random point', { timeout: 3_600_000 }, () => {
  test('of indexing loses nothing', async () => {
    const box = createSandbox();
    const acknowledged = [await note(box, 'Deploys go out on Tuesdays')];
    await box.call('track', { paths: [createLongHistory(COMMITS).dir] });
    await killRepeatedly({
      prepare: (home) => (copyOf(box, home), ['index', '--no-vectors']),
      acknowledged,
      finish: (run) => run('index', { vectors: false }),
    });
  });

  test('of a sync loses nothing, here or on the remote', async () => {
    const origin = createRemote();
    const [box, other] = [await joinSync(origin), await joinSync(origin)];
    const doomed = await note(box, 'The zanzibar deal closes in May');
    await box.call('syncPush', {});
    await other.index(createLongHistory(COMMITS));
    await other.call('syncPush', {});
    await other.call('forget', { id: doomed });
    await note(other, 'Staging resets every night');
    await other.call('syncPush', {});
    const acknowledged = [await note(box, 'Deploys go out on Tuesdays')];
    let remote = origin;
    await killRepeatedly({
      prepare(home) {
        remote = createRemote();
        cpSync(origin.dir, remote.dir, { recursive: true });
        copyOf(box, home);
        openConfig(resolvePaths(home.env)).save({ 'sync.repo': remote.dir });
        return ['sync', 'push'];
      },
      acknowledged,
      finish: (run) => run('syncPush', {}),
      inspect: (expected) =>
        inHome(createHome(), async (run) => {
          await run('syncInit', { remote: remote.dir });
          expect(await everything(run)).toEqual(expected);
        }),
    });
  });

  /** A long history that must stay, beside a client's project with words to erase. */
  async function withClient() {
    const box = createSandbox();
    const client = createRepo('client');
    client.commit('Start');
    client.commit('Close the zanzibar deal because May is near', {
      'private/deal.js': comment('wumpus'),
      'a.ts': code('deal'),
    });
    await box.index(createLongHistory(COMMITS), client);
    const prepare =
      (...args: string[]) =>
      (home: Home) => (copyOf(box, home), args);
    return { box, client, prepare, acknowledged: [await note(box, 'Deploys go out on Tuesdays')] };
  }

  test('of forgetting a memory leaves it whole or erased', async () => {
    const { box, prepare, acknowledged } = await withClient();
    const id = (await box.memories()).find(({ text }) => text.includes('zanzibar'))?.id ?? '';
    await killRepeatedly({
      prepare: prepare('forget', id, '--yes'),
      acknowledged,
      finish: async (run) => (await everything(run)).some((memory) => memory.id === id) && run('forget', { id }),
      erased: ['zanzibar'],
    });
  });

  test('of forgetting a project leaves it whole or erased', async () => {
    const { box, prepare, acknowledged } = await withClient();
    await box.call('journalWrite', { project: 'client', text: 'The quetzal call went badly.' });
    await killRepeatedly({
      prepare: prepare('forget', '--project', 'client', '--yes'),
      acknowledged,
      finish: async (run) =>
        (await everything(run)).some(({ project }) => project === 'client') &&
        run('forgetProject', { project: 'client' }),
      erased: ['zanzibar', 'wumpus', 'quetzal'],
    });
  });

  test('of ignoring a path erases it in the end, and nothing else', async () => {
    const { prepare, acknowledged } = await withClient();
    await killRepeatedly({
      prepare: prepare('ignore', 'private/', '--yes'),
      acknowledged,
      finish: (run) => run('configure', { changes: { ignore: [...DEFAULT_IGNORE, 'private/'] } }),
      erased: ['wumpus'],
    });
  });

  test('of following a reword erases the old words in the end, and nothing else', async () => {
    const { client, prepare, acknowledged } = await withClient();
    client.git('commit', '-q', '--amend', '-m', 'Close the deal because May is near');
    await killRepeatedly({
      prepare: prepare('index', '--no-vectors'),
      acknowledged,
      finish: (run) => run('index', { vectors: false }),
      erased: ['zanzibar'],
    });
  });

  test('of a migration loses nothing', async () => {
    const box = createSandbox();
    const acknowledged = [await note(box, 'Deploys go out on Tuesdays')];
    await box.index(createLongHistory(COMMITS));
    await killRepeatedly({
      prepare: ({ home }) => (writeOldStore(home, 3, box.core.paths.database), ['list']),
      acknowledged,
      finish: async (run) => expect((await run('checkpoints', {})).checkpoints[0]?.reason).toBe('migration'),
    });
  });

  test('of a restore leaves the old store or the new', async () => {
    const box = createSandbox();
    const acknowledged = [await note(box, 'Deploys go out on Tuesdays')];
    const doomed = await note(box, 'The zanzibar deal closes in May');
    await box.index(createLongHistory(COMMITS));
    const { path } = await box.call('backup', { file: 'safe' });
    await box.call('forget', { id: doomed });
    const later = await note(box, 'Staging resets every night');
    await killRepeatedly({
      prepare: (home) => (copyOf(box, home), ['restore', path]),
      acknowledged,
      async finish(run) {
        const ids = (await everything(run)).map(({ id }) => id);
        expect(ids).not.toContain(doomed);
        // What the restore takes away is still here, or else in the checkpoint that precedes it.
        if (!ids.includes(later)) {
          await run('restore', { file: (await run('checkpoints', {})).checkpoints[0]?.path ?? 'none' });
          await run('show', { id: later });
        }
        await run('restore', { file: path });
      },
    });
  });
});
