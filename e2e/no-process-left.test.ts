import { once } from 'node:events';
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startDesktop } from '../testing/desktop.ts';
import { LONG } from '../testing/fuzz.ts';
import { createRepo } from '../testing/repo.ts';
import { createHome, createSandbox } from '../testing/sandbox.ts';

const STARTS = LONG ? 100 : 2;
const PATIENCE = { timeout: 120_000 };

function setUp() {
  const home = createHome({ model: true });
  const repo = createRepo();
  repo.commit('Keep prices as integer cents\n\nFloats broke rounding, because tax is added per line.');
  home.json('track', repo.dir);
  home.json('index');
  const sessions = new Set<string>();
  /** Live processes that work in this test's folders, or belong to a session that it started. */
  const processes = () =>
    readdirSync('/proc').filter((pid) => {
      try {
        const [state, , , session = ''] = readFileSync(`/proc/${pid}/stat`, 'utf8')
          .replace(/^.*\) /, '')
          .split(' ');
        const inside = () =>
          [home.user, dirname(repo.dir)].some((dir) => readlinkSync(`/proc/${pid}/cwd`).startsWith(dir));
        return state !== 'Z' && (sessions.has(session) || inside());
      } catch {
        return false;
      }
    });
  return { home, repo, sessions, processes };
}

test('no process is left after the helper is started and stopped, gently or not', { timeout: 3_600_000 }, async () => {
  const { home, processes } = setUp();
  for (let i = 0; i < STARTS; i++) {
    const { child, output } = home.spawn('mcp');
    const closed = once(child, 'close');
    const send = (message: object) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
    const clientInfo = { name: 'test', version: '1' };
    send({ id: 1, method: 'initialize', params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo } });
    send({ method: 'notifications/initialized' });
    send({ id: 2, method: 'tools/call', params: { name: 'search_context', arguments: { query: 'prices rounding' } } });
    await expect.poll(() => output.stdout, PATIENCE).toContain('integer cents');
    expect(processes()).toContain(String(child.pid));
    if (i % 2 === 0) child.stdin.end();
    else child.kill(i % 4 === 1 ? 'SIGKILL' : 'SIGTERM');
    await closed;
  }
  await expect.poll(processes, PATIENCE).toEqual([]);
});

test('no process is left after the app is started and stopped, gently or not', { timeout: 3_600_000 }, async () => {
  const { home, repo, sessions, processes } = setUp();
  const desktop = await startDesktop();
  onTestFinished(desktop.stop);
  const box = createSandbox({ env: home.env });
  await box.call('configure', { changes: { port: 0 } });
  for (let i = 0; i < STARTS; i++) {
    repo.commit(`Serve region ${i} from its own cache`);
    const { app } = await desktop.launch(home);
    const main = app.process();
    const exited = once(main, 'exit');
    sessions.add(String(main.pid));
    // The engine is at work once it has read the new commit.
    await expect
      .poll(async () => (await box.call('list', { limit: 1 })).memories[0]?.text, PATIENCE)
      .toContain(`region ${i}`);
    expect(processes().length).toBeGreaterThan(2);
    if (i % 2 === 0) await app.close();
    else main.kill('SIGKILL');
    await exited;
  }
  await expect.poll(processes, PATIENCE).toEqual([]);
});
