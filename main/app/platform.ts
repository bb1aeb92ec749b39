// All that differs between macOS, Windows and Linux. Nothing here imports Electron, so any system can test it.
import { posix } from 'node:path';
import type { Activity } from '../../shared/notices.ts';
import type { Environment } from '../system/paths.ts';

export interface Platform {
  /** The file in `assets/tray` for a state. macOS tints a template image to suit the menu bar. */
  trayIcon(activity: Activity): string;
  /** On macOS an attached menu would take the left click. Some Linux desktops offer nothing but the menu. */
  readonly trayMenu: 'attached' | 'right-click';
  /** Wayland forbids placing windows. */
  readonly placesWindows: boolean;
  /** X11's window managers may ignore a window that asks for the focus from another workspace. */
  readonly fetchesWindow: boolean;
  /** macOS takes copy and paste from the application menu; elsewhere it would only be a bar in the window. */
  readonly applicationMenu: boolean;
  /** The window has no title bar, and its controls lie over the sidebar. */
  readonly insetTitleBar: boolean;
  /** macOS leaves the keyboard with an app whose last window has hidden, until the app itself hides. */
  readonly hidesApp: boolean;
  /** Wayland grants a shortcut only to an app that has this file. The deb installs one; a clone or an AppImage has none. */
  readonly desktopFile: string | undefined;
  /** The file that starts the app at login, where the system has no call for that. */
  readonly autostartFile: string | undefined;
  /** The shell to ask for the environment, when the app was not started from one. */
  readonly loginShell: string | undefined;
  /** Windows groups the taskbar's buttons and names the login entry by it. The installer uses the same. */
  readonly appId: string | undefined;
  /** Why a shortcut that is written correctly could not be registered. */
  readonly shortcutRefusal: string;
}

/** As `desktopName` in package.json. */
export const DESKTOP_NAME = 'app.continuum.Continuum.desktop';

export function describePlatform(system: NodeJS.Platform, env: Environment, user: string): Platform {
  const [mac, windows] = [system === 'darwin', system === 'win32'];
  const linux = !mac && !windows;
  const wayland = linux && (env.XDG_SESSION_TYPE === 'wayland' || Boolean(env.WAYLAND_DISPLAY));
  const settingsFolder = env.XDG_CONFIG_HOME || posix.join(user, '.config');
  return {
    trayIcon: (activity) => `${activity}${mac ? 'Template' : ''}.png`,
    trayMenu: mac ? 'right-click' : 'attached',
    placesWindows: !wayland,
    fetchesWindow: linux && !wayland,
    applicationMenu: mac,
    insetTitleBar: mac,
    hidesApp: mac,
    desktopFile: wayland
      ? posix.join(env.XDG_DATA_HOME || posix.join(user, '.local', 'share'), 'applications', DESKTOP_NAME)
      : undefined,
    appId: windows ? 'app.continuum.desktop' : undefined,
    autostartFile: linux ? posix.join(settingsFolder, 'autostart', 'continuum.desktop') : undefined,
    loginShell: windows || env.TERM ? undefined : env.SHELL || (mac ? '/bin/zsh' : '/bin/sh'),
    shortcutRefusal: wayland
      ? 'This desktop did not grant that shortcut. Bind a key to "continuum app" in its keyboard settings.'
      : 'That shortcut is taken by another app.',
  };
}

/** Passed at login, when no window should open. */
export const AT_LOGIN = '--at-login';

/** A freedesktop.org entry. An argument is escaped once for its quotes, and again as a value of the file. */
export function desktopEntry(command: readonly string[]): string {
  const quote = (argument: string): string =>
    `"${argument.replace(/["`$\\]/g, '\\$&')}"`.replace(/\\/g, '\\\\').replace(/\n/g, '\\n').replace(/%/g, '%%');
  const lines = ['Type=Application', 'Name=Continuum', `Exec=${command.map(quote).join(' ')}`, 'Terminal=false'];
  return `[Desktop Entry]\n${lines.join('\n')}\n`;
}
