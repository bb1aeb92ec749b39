import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot, type Environment } from './paths.ts';

export function hasDisplay(env: Environment, platform = process.platform): boolean {
  return platform !== 'linux' || Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);
}

/** Followed by an id, this argument opens the app's window at that memory. */
export const OPEN_MEMORY = '--open-memory=';

export function routeIn(argv: readonly string[]): string | undefined {
  const id = argv.find((argument) => argument.startsWith(OPEN_MEMORY))?.slice(OPEN_MEMORY.length);
  return id && /^\w+$/.test(id) ? `memory/${id}` : undefined;
}

/** Chromium refuses to run its sandbox as root. Everyone else keeps it. */
export function sandboxArguments(): string[] {
  return process.getuid?.() === 0 ? ['--no-sandbox'] : [];
}

/** Where `npm start` notes the Electron that it found. */
export function electronNote(): string {
  return join(packageRoot(), '.cache', 'electron-path');
}

/** The app tells its own processes its binary in this variable. On macOS theirs is a helper, which opens no window. */
export const APP_BINARY = 'CONTINUUM_APP_BINARY';

/** Under Electron: the binary that starts the app, at a path that lasts. */
export const appBinary = (env: Environment): string => env.APPIMAGE ?? env[APP_BINARY] ?? process.execPath;

/** How to start the desktop app: the binary that is running this script, or a clone's own Electron. */
export function appCommand(env: Environment): { file: string; args: string[] } | undefined {
  if (process.versions.electron && packageRoot().endsWith('.asar')) {
    return { file: appBinary(env), args: sandboxArguments() };
  }
  if (!existsSync(electronNote())) return undefined;
  return { file: readFileSync(electronNote(), 'utf8'), args: [...sandboxArguments(), packageRoot()] };
}

/** The app's binary on Windows is a GUI program, which gets no input from the terminal that a person started it in. */
export function cannotSeeTerminal(): boolean {
  return process.platform === 'win32' && 'electron' in process.versions && !process.stdin.isTTY;
}
