import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { texts } from '../../../../testing/devices.ts';
import { overStdio } from '../../../../testing/mcp.ts';
import { writeOldStore } from '../../../../testing/old-store.ts';
import { tempDir } from '../../../../testing/repo.ts';
import { CLI, createHome, createSandbox } from '../../../../testing/sandbox.ts';
import { MIGRATIONS } from '../../base/store/migrations/index.ts';

const TEXT = 'Deploys go out on Tuesdays';

// Each command gets a mount namespace of its own, which needs no privileges, with the data folder on a small disk.
const mounted = (then: string) => [
  'unshare',
  '-Urm',
  'sh',
  '-c',
  `H=$CONTINUUM_HOME; mount -t tmpfs -o size=4m,mode=700 none "$H" && cp -R "$H.source/." "$H" && ${then} && exec "$@"`,
  'sh',
];
// Permissions bind root only once it has given up its right to override them.
const bound = process.getuid?.() === 0 ? 'setpriv --bounding-set=-dac_override --inh-caps=-dac_override' : '';
const DISKS = {
  full: mounted('{ cat /dev/zero >"$H/filler" 2>/dev/null || true; }'),
  'read-only': mounted('mount -o remount,bind,ro "$H"'),
  'write-protected': [
    'sh',
    '-c',
    `H=$CONTINUUM_HOME; cp -R "$H.source/." "$H" && chmod -R u-w "$H" && ${bound} "$@"; s=$?; chmod -R u+w "$H"; exit $s`,
    'sh',
  ],
};

function onDisk(wrapper: readonly string[], { model = false } = {}) {
  const { env, user, home } = createHome({ model });
  const source = `${home}.source`;
  for (const folder of [home, source]) mkdirSync(folder, { mode: 0o700 });
  const [command = '', ...args] = [...wrapper, process.execPath, CLI];
  const run = (...more: string[]) => spawnSync(command, [...args, ...more], { env, cwd: user, encoding: 'utf8' });
  return { source, user, run, mcp: () => overStdio({ env, command, args: [...args, 'mcp'] }) };
}

/** Fills a data folder with one memory, as each of these would have left it. */
const STATES: Record<string, (folder: string) => Promise<void>> = {
  async 'a clean exit'(folder) {
    const home = createHome();
    home.json('add', 'notes', TEXT);
    cpSync(home.home, folder, { recursive: true });
  },
  async 'a crash'(folder) {
    const box = createSandbox();
    await box.call('add', { project: 'notes', text: TEXT });
    cpSync(box.home, folder, { recursive: true, filter: (file) => !file.endsWith('-shm') });
  },
  async 'an earlier version'(folder) {
    const box = createSandbox();
    await box.call('add', { project: 'notes', text: TEXT });
    writeOldStore(folder, MIGRATIONS.length - 1, box.core.paths.database);
  },
};

describe.each(Object.entries(DISKS))('on a %s disk', { timeout: 300_000 }, (_, wrapper) => {
  const possible = process.platform !== 'win32' && onDisk(wrapper).run('--version').status === 0;

  test.runIf(possible).each(Object.entries(STATES))('what %s left is searched and saved elsewhere', async (_, fill) => {
    const { source, run } = onDisk(wrapper, { model: true });
    await fill(source);
    const [exported, saved] = [join(tempDir(), 'all.jsonl'), join(tempDir(), 'all.checkpoint')];
    expect(run('search', 'deploys')).toMatchObject({ status: 0, stdout: expect.stringContaining(TEXT) });
    expect(run('export', '--format', 'markdown')).toMatchObject({ status: 0, stdout: expect.stringContaining(TEXT) });
    expect(run('export', exported)).toMatchObject({ status: 0, stderr: expect.stringContaining('will not know') });
    expect(readFileSync(exported, 'utf8')).toContain(TEXT);
    expect(run('backup', saved)).toMatchObject({ status: 0 });
    const other = createSandbox();
    await other.call('restore', { file: saved });
    expect(await texts(other)).toEqual([TEXT]);
    expect(run('add', 'notes', 'Staging resets every night')).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/is full|is read-only/),
    });
  });

  test.runIf(possible)('the MCP helper answers, and acknowledges no write', async () => {
    const { source, mcp } = onDisk(wrapper);
    await STATES['a clean exit']?.(source);
    const { ask } = await mcp();
    for (const name of ['get_context', 'memory_timeline'])
      expect((await ask(name, { project: 'notes' })).text).toContain(TEXT);
    expect((await ask('search_context', { query: 'deploys' })).text).toContain(TEXT);
    expect(await ask('add_memory', { project: 'notes', content: 'Staging resets every night' })).toMatchObject({
      isError: true,
      text: expect.stringMatching(/is full|is read-only/),
    });
  });
});
