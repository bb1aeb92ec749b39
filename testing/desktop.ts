import { execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { _electron } from 'playwright-core';
import { vi } from 'vitest';
import { electronNote } from '../main/system/desktop.ts';
import { tempDir } from './repo.ts';
import { ROOT } from './sandbox.ts';

export const SCREEN = { width: 1440, height: 900 };
const TRAY_SIZE = 28;

export type Desktop = Awaited<ReturnType<typeof startDesktop>>;

/** An X11 desktop of its own, with a window manager and a tray in the top left corner. Call `stop` when done. */
export async function startDesktop() {
  const screen = `${SCREEN.width}x${SCREEN.height}x24`;
  const folder = tempDir();
  const options = ['-displayfd', '3', '-screen', '0', screen, '-fbdir', folder, '-nolisten', 'tcp', '-noreset'];
  const server = spawn('Xvfb', options, { stdio: ['ignore', 'ignore', 'ignore', 'pipe'] });
  const [number] = await once(server.stdio[3] as Readable, 'data');
  const variables = { DISPLAY: `:${String(number).trim()}`, DBUS_SESSION_BUS_ADDRESS: 'disabled:', NO_AT_BRIDGE: '1' };
  const env = { ...process.env, HOME: tempDir(), ...variables };
  const xdotool = (...args: string[]) => execFileSync('xdotool', args, { env, encoding: 'utf8', stdio: 'pipe' }).trim();
  const children: ChildProcess[] = [spawn('openbox', [], { env, stdio: 'ignore' })];
  await vi.waitFor(() => xdotool('get_num_desktops'), { timeout: 60_000 });
  const panel = `--edge top --align left --widthtype pixel --width ${TRAY_SIZE * 4} --height ${TRAY_SIZE}`;
  children.push(spawn('trayer', panel.split(' '), { env, stdio: 'ignore' }));
  await vi.waitFor(() => xdotool('search', '--class', 'trayer'), { timeout: 60_000 });

  return {
    variables,
    xdotool,
    /** The screen's pixels as they are now, in XWD format. */
    framebuffer: join(folder, 'Xvfb_screen0'),
    clickTray: (button = '1') => xdotool('mousemove', `${TRAY_SIZE / 2}`, `${TRAY_SIZE / 2}`, 'click', button),
    stop: () => [...children, server].forEach((child) => child.kill()),

    /** Starts the app from this clone, or a packaged one. Close it with `app.close()`. */
    async launch(home: { env: Record<string, string> }, packaged?: string) {
      const app = await _electron.launch({
        executablePath: packaged ?? readFileSync(electronNote(), 'utf8'),
        args: ['--disable-gpu', '--disable-background-networking', ...(packaged ? [] : [ROOT])],
        env: { ...home.env, ...variables },
        colorScheme: null,
        timeout: 90_000,
      });
      const find = (file: string) => app.windows().find((window) => window.url().includes(`/${file}`));
      return {
        app,
        page: (file: string) => vi.waitUntil(() => find(file), { timeout: 60_000 }),
        isVisible: (file: string) =>
          app.evaluate(
            ({ BrowserWindow }, name) =>
              BrowserWindow.getAllWindows().some(
                (window) => window.webContents.getURL().includes(name) && window.isVisible(),
              ),
            file,
          ),
      };
    },
  };
}
