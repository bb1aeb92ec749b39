import { chmodSync, writeFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { tempDir } from '../../testing/repo.ts';
import { ROOT } from '../../testing/sandbox.ts';
import { placePopover, windowBounds } from './placement.ts';
import { desktopEntry, describePlatform } from './platform.ts';
import { loginEnvironment } from './shell-environment.ts';

describe('what differs between systems', () => {
  test('macOS has a template icon, keeps the left click, and asks zsh for the PATH', () => {
    const mac = describePlatform('darwin', {}, '/Users/a');
    expect(mac.trayIcon('paused')).toBe('pausedTemplate.png');
    expect(mac).toMatchObject({ trayMenu: 'right-click', applicationMenu: true, loginShell: '/bin/zsh' });
    expect(mac.autostartFile).toBeUndefined();
  });

  test('Windows asks no shell and writes no file', () => {
    const windows = describePlatform('win32', { SHELL: '/usr/bin/bash' }, 'C:\\Users\\a');
    expect(windows).toMatchObject({ trayMenu: 'attached', loginShell: undefined, autostartFile: undefined });
  });

  test('Linux starts at login by a file, and Wayland places no windows', () => {
    const x11 = describePlatform('linux', { SHELL: '/bin/fish' }, '/home/a');
    expect(x11).toMatchObject({ placesWindows: true, loginShell: '/bin/fish' });
    expect(x11.autostartFile).toBe('/home/a/.config/autostart/continuum.desktop');
    const wayland = describePlatform('linux', { WAYLAND_DISPLAY: 'w', XDG_CONFIG_HOME: '/c', TERM: 'xterm' }, '/h');
    expect(wayland).toMatchObject({ placesWindows: false, loginShell: undefined });
    expect(wayland.autostartFile).toBe('/c/autostart/continuum.desktop');
    expect(wayland.shortcutRefusal).toContain('continuum app');
  });

  test('every state has an icon on every system', () => {
    for (const system of ['darwin', 'win32', 'linux'] as const) {
      for (const activity of ['idle', 'indexing', 'paused', 'trouble'] as const) {
        const file = describePlatform(system, {}, '/').trayIcon(activity);
        expect(existsSync(join(ROOT, 'assets', 'tray', file)), file).toBe(true);
      }
    }
  });

  test('an autostart entry survives spaces, quotes, dollars, per cent signs and line breaks', () => {
    const entry = desktopEntry(['/my apps/100%/$x"y\nz', '--at-login']);
    expect(entry).toContain(String.raw`Exec="/my apps/100%%/\\$x\\"y\nz" "--at-login"`);
  });
});

describe('placing windows', () => {
  const area = { x: 0, y: 25, width: 1440, height: 875 };
  const size = { width: 800, height: 500 };

  test('the popover hangs from a menu bar, stands on a taskbar, and is centred when the icon has no place', () => {
    expect(placePopover(area, size, { x: 1400, y: 0, width: 22, height: 24 })).toEqual({ x: 634, y: 31 });
    expect(placePopover(area, size, { x: 700, y: 900, width: 40, height: 40 })).toEqual({ x: 320, y: 394 });
    expect(placePopover(area, size, { x: 0, y: 0, width: 0, height: 0 })).toEqual({ x: 320, y: 138 });
  });

  test('the window returns to its place, unless that display is gone or the record is nonsense', () => {
    const saved = { x: 50, y: 60, width: 900, height: 600 };
    expect(windowBounds(saved, [area])).toEqual(saved);
    expect(windowBounds({ ...saved, x: 3000 }, [area])).toEqual({ width: 1200, height: 800 });
    expect(windowBounds('wide', [{ ...area, height: 700 }])).toEqual({ width: 1200, height: 700 });
  });
});

describe.skipIf(process.platform === 'win32')("the login shell's PATH", () => {
  const shellThat = (script: string) => {
    const file = join(tempDir(), 'shell');
    writeFileSync(file, `#!/bin/sh\n${script}\n`);
    chmodSync(file, 0o755);
    return file;
  };
  const env = { PATH: '/usr/bin:/bin' };

  test('comes first, whatever else the profile prints', async () => {
    const shell = shellThat(
      'echo Welcome; CODEX_HOME="/a\nb" ELECTRON_RUN_AS_NODE=1 PATH="/opt/my tools:/bin" /bin/sh -c "$2"; echo Bye',
    );
    expect(await loginEnvironment(shell, env, 60_000)).toEqual({
      ...env,
      PATH: '/opt/my tools:/bin:/usr/bin',
      CODEX_HOME: '/a\nb',
    });
  });

  test('is left as it was when the shell hangs, fails or is missing', async () => {
    expect(await loginEnvironment(shellThat('sleep 600'), env, 100)).toEqual(env);
    expect(await loginEnvironment(shellThat('exit 1'), env)).toEqual(env);
    expect(await loginEnvironment(join(tempDir(), 'none'), env)).toEqual(env);
  });
});
