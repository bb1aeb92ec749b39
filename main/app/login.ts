import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { app } from 'electron';
import { appBinary, sandboxArguments } from '../system/desktop.ts';
import { writeAtomically } from '../system/files.ts';
import { packageRoot } from '../system/paths.ts';
import { AT_LOGIN, DESKTOP_NAME, desktopEntry, type Platform } from './platform.ts';

const startArguments = (): string[] => [...sandboxArguments(), ...(app.isPackaged ? [] : [packageRoot()])];

function writeEntry(file: string, args: readonly string[]): void {
  mkdirSync(dirname(file), { recursive: true });
  writeAtomically(file, desktopEntry([appBinary(process.env), ...args]), 0o644);
}

/** Runs at each start too, since an AppImage or a clone may have moved. */
export function setStartAtLogin({ autostartFile }: Platform, enabled: boolean): void {
  const item = { path: appBinary(process.env), args: [...startArguments(), AT_LOGIN] };
  if (autostartFile) return enabled ? writeEntry(autostartFile, item.args) : rmSync(autostartFile, { force: true });
  // Setting it again would undo "Disable" in Task Manager.
  if (app.getLoginItemSettings(item).openAtLogin === enabled) return;
  app.setLoginItemSettings({ openAtLogin: enabled, ...item });
  // macOS says nothing when it refuses, as it may for an app without a developer's signature.
  if (enabled && !app.getLoginItemSettings(item).openAtLogin)
    throw new Error("The system did not take Continuum as a login item. Add it in the system's own settings.");
}

export function provideDesktopFile({ desktopFile }: Platform): void {
  if (desktopFile && !existsSync(join('/usr/share/applications', DESKTOP_NAME)))
    writeEntry(desktopFile, startArguments());
}

/** macOS passes a login item no arguments, and is the only system that sets `wasOpenedAtLogin`. */
export function startedAtLogin(): boolean {
  return process.argv.includes(AT_LOGIN) || app.getLoginItemSettings().wasOpenedAtLogin;
}
