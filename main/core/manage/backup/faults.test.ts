import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createRemote, texts } from '../../../../testing/devices.ts';
import { LONG } from '../../../../testing/fuzz.ts';
import { createLongHistory } from '../../../../testing/long-history.ts';
import { CLI, createHome, createSandbox, ROOT } from '../../../../testing/sandbox.ts';

type Home = ReturnType<typeof createHome>;
const PATIENCE = { timeout: 300_000 };

function startWriter({ env }: Home, name: number, count: number) {
  const child = spawn(process.execPath, [join(ROOT, 'testing', 'writer.ts'), String(name), String(count)], { env });
  const output = { stdout: '', stderr: '' };
  child.stdout.on('data', (chunk) => (output.stdout += chunk));
  child.stderr.on('data', (chunk) => (output.stderr += chunk));
  onTestFinished(() => void child.kill('SIGKILL'));
  return { child, output, closed: once(child, 'close'), ids: () => output.stdout.match(/m_\w{12}/g) ?? [] };
}

test('8 processes write during a backfill: none fails and nothing is lost', { timeout: 1_800_000 }, async () => {
  const [each, commits] = LONG ? [500, 6_000] : [25, 1_000];
  const home = createHome();
  const repo = createLongHistory(commits);
  // They also race to create the store.
  const writers = Array.from({ length: 8 }, (_, name) => startWriter(home, name, each));
  await expect.poll(() => writers.every(({ output }) => output.stdout || output.stderr), PATIENCE).toBeTruthy();
  const box = createSandbox({ env: home.env });
  await box.call('track', { paths: [repo.dir] });
  const backfill = home.spawn('index', '--no-vectors');
  const indexed = once(backfill.child, 'close');
  const read = () => box.core.store.sql('SELECT count(*) FROM commits').pluck().get();
  await expect.poll(read, { ...PATIENCE, interval: 10 }).toBeGreaterThan(0);
  for (const { child } of writers) child.stdin.end('go\n');
  for (const { closed, output } of writers) expect((await closed)[0], output.stderr).toBe(0);
  expect((await indexed)[0], backfill.output.stderr).toBe(0);
  const { memories } = await box.call('list', { project: 'notes', limit: 0 });
  expect(memories).toHaveLength(8 * each);
  expect(memories.map(({ id }) => id).sort()).toEqual(writers.flatMap(({ ids }) => ids()).sort());
  expect([read(), (await box.call('verify', {})).problems]).toEqual([commits, []]);
});

test('a writer that is killed has saved all that it acknowledged', async () => {
  const box = createSandbox();
  const writer = startWriter(box, 1, 1e6);
  writer.child.stdin.end('go\n');
  await expect.poll(() => writer.ids().length, PATIENCE).toBeGreaterThan(20);
  writer.child.kill('SIGKILL');
  await writer.closed;
  expect((await box.memories()).map(({ id }) => id)).toEqual(expect.arrayContaining([...writer.ids()]));
  expect((await box.call('verify', {})).problems).toEqual([]);
});

describe.skipIf(process.platform === 'win32')('when nothing can be written', () => {
  const run = ({ env, user }: Home, wrapper: string[], args: string[]) => {
    const [program = '', ...rest] = [...wrapper, process.execPath, CLI, ...args];
    return spawnSync(program, rest, { env, cwd: user, encoding: 'utf8' });
  };
  /** A limit on the size of this one process's files stands in for a full disk. */
  const limited = (kilobytes: number) => ['sh', '-c', `ulimit -f ${kilobytes * 2}; exec "$@"`, 'sh'];

  test('a full disk gets a clear error, leaves no partial file, and the work resumes', async () => {
    const home = createHome();
    const repo = createLongHistory(250);
    home.json('add', 'notes', 'Deploys go out on Tuesdays');
    home.json('track', repo.dir);
    const expectFull = (kilobytes: number, ...args: string[]) =>
      expect(run(home, limited(kilobytes), args), args.join(' ')).toMatchObject({
        status: 1,
        stderr: expect.stringMatching(/is full.*Free some space/),
      });
    expectFull(0, 'add', 'notes', 'Staging resets every night');
    expectFull(400, 'index', '--no-vectors');
    const [box, calm] = [createSandbox({ env: home.env }), createSandbox()];
    expect((await box.call('verify', {})).problems).toEqual([]);
    await box.index();
    await calm.index(repo);
    expect(await texts(box)).toEqual([...(await texts(calm)), 'Deploys go out on Tuesdays'].sort());

    const { path } = await box.call('backup', {});
    await box.call('syncInit', { remote: createRemote().dir });
    box.core.store.db.pragma('wal_checkpoint(TRUNCATE)');
    for (const args of [
      ['backup', 'out'],
      ['export', 'out'],
      ['restore', path],
      ['sync', 'push'],
    ])
      expectFull(48, ...args);
    expect(readdirSync(home.user)).toEqual(['.continuum']);
    expect(await box.call('syncPush', {})).toMatchObject({ unsent: 0 });
    expect((await box.call('verify', {})).problems).toEqual([]);
  });

  // Permissions bind root only once it has given up its right to override them.
  const bound =
    process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-dac_override', '--inh-caps=-dac_override'] : ['env'];
  const canBind = spawnSync(bound[0] ?? '', [...bound.slice(1), 'true']).status === 0;

  test.skipIf(!canBind)('a read-only folder gets a clear error, and works once it is writable', () => {
    const home = createHome();
    home.json('add', 'notes', 'Deploys go out on Tuesdays');
    execFileSync('chmod', ['-R', 'u-w', home.home]);
    const refused = run(home, bound, ['add', 'notes', 'Staging resets every night']);
    execFileSync('chmod', ['-R', 'u+w', home.home]);
    expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining(`Cannot write to ${home.home}`) });
    expect(run(home, bound, ['add', 'notes', 'Staging resets every night']).status).toBe(0);
    expect(home.json('list').memories).toHaveLength(2);
  });
});
