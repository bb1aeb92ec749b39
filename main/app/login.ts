import { mkdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { app } from 'electron';
import { sandboxArguments } from '../system/desktop.ts';
import { writeAtomically } from '../system/files.ts';
import { packageRoot } from '../system/paths.ts';
import { AT_LOGIN, autostartEntry, type Platform } from './platform.ts';

/** Runs at each start too, since an AppImage or a clone may have moved. */
export function setStartAtLogin({ autostartFile }: Platform, enabled: boolean): void {
  const path = process.env.APPIMAGE ?? process.execPath;
  const args = [...sandboxArguments(), ...(app.isPackaged ? [] : [packageRoot()]), AT_LOGIN];
  if (!autostartFile) return app.setLoginItemSettings({ openAtLogin: enabled, path, args });
  if (!enabled) return rmSync(autostartFile, { force: true });
  mkdirSync(dirname(autostartFile), { recursive: true });
  writeAtomically(autostartFile, autostartEntry([path, ...args]), 0o644);
}

/** macOS passes a login item no arguments, and is the only system that sets `wasOpenedAtLogin`. */
export function startedAtLogin(): boolean {
  return process.argv.includes(AT_LOGIN) || app.getLoginItemSettings().wasOpenedAtLogin;
}
