import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot, type Environment } from './paths.ts';

export function hasDisplay(env: Environment, platform = process.platform): boolean {
  return platform !== 'linux' || Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);
}

/** Chromium refuses to run its sandbox as root. Everyone else keeps it. */
export function sandboxArguments(): string[] {
  return process.getuid?.() === 0 ? ['--no-sandbox'] : [];
}

/** Where `npm start` notes the Electron that it found. */
export function electronNote(): string {
  return join(packageRoot(), '.cache', 'electron-path');
}

/** How to start the desktop app: the binary that is running this script, or a clone's own Electron. */
export function appCommand(env: Environment): { file: string; args: string[] } | undefined {
  if (process.versions.electron && packageRoot().endsWith('.asar')) {
    return { file: env.APPIMAGE ?? process.execPath, args: sandboxArguments() };
  }
  if (!existsSync(electronNote())) return undefined;
  return { file: readFileSync(electronNote(), 'utf8'), args: [...sandboxArguments(), packageRoot()] };
}
