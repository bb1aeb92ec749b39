import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';

import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { _electron, type ElectronApplication } from 'playwright-core';
import { AT_LOGIN } from '../main/app/platform.ts';
import { provideElectron } from '../scripts/lib/electron.ts';
import { privateMegabytes, processorSeconds } from './processes.ts';

export interface Screen {
  xdotool(...args: string[]): void;
  withApp<T>(entry: string, env: Record<string, string>, work: (app: ElectronApplication) => Promise<T>): Promise<T>;
}

export async function until(what: string, done: () => unknown, seconds = 180): Promise<void> {
  for (const deadline = Date.now() + seconds * 1000; !(await done()); await sleep(250)) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
  }
}

/** Works on an X11 screen of its own, with a window manager. */
export async function withScreen(work: (screen: Screen) => Promise<void>): Promise<void> {
  const options = '-displayfd 3 -screen 0 1440x900x24 -nolisten tcp -noreset'.split(' ');
  const server = spawn('Xvfb', options, { stdio: ['ignore', 'ignore', 'ignore', 'pipe'] });
  await once(server, 'spawn');
  const [number] = (await once(server.stdio[3] as Readable, 'data')) as [Buffer];
  const variables = { DISPLAY: `:${String(number).trim()}`, DBUS_SESSION_BUS_ADDRESS: 'disabled:', NO_AT_BRIDGE: '1' };
  const env = { PATH: process.env.PATH, ...variables };
  const manager = spawn('openbox', [], { env, stdio: 'ignore' });
  try {
    await once(manager, 'spawn');
    await work({
      xdotool: (...args) => void execFileSync('xdotool', args, { env }),
      async withApp(entry, own, use) {
        const args = ['--disable-gpu', '--disable-background-networking', entry, AT_LOGIN];
        const app = await _electron.launch({
          executablePath: provideElectron(),
          args,
          env: { ...own, ...variables },
          timeout: 120_000,
        });
        return use(app).finally(() => app.close());
      },
    });
  } finally {
    manager.kill();
    server.kill();
  }
}

/** What all of an app's processes use while it is left alone. */
export async function idleCost(
  app: ElectronApplication,
  seconds: number,
): Promise<{ megabytes: number; unshared: number; percent: number }> {
  const metrics = (): Promise<{ pid: number; memory: { workingSetSize: number } }[]> =>
    app.evaluate((electron) => electron.app.getAppMetrics());
  // Playwright makes even a hidden page believe that it has the focus, so its caret would blink.
  for (const page of app.windows()) await page.evaluate(() => (document.activeElement as HTMLElement | null)?.blur());
  const processes = await metrics();
  const used = (): number => processes.reduce((sum, { pid }) => sum + processorSeconds(pid), 0);
  const before = used();
  await sleep(seconds * 1000);
  const percent = ((used() - before) / seconds) * 100;
  const unshared = processes.reduce((sum, { pid }) => sum + privateMegabytes(pid), 0);
  return {
    percent,
    unshared,
    megabytes: (await metrics()).reduce((sum, { memory }) => sum + memory.workingSetSize / 1024, 0),
  };
}
