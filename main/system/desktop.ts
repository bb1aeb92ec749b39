import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { realPath } from './files.ts';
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
  return process.getuid?.() === 0 ? [NO_SANDBOX] : [];
}

/** Where `npm start` notes the Electron that it found. */
export function electronNote(): string {
  return join(packageRoot(), '.cache', 'electron-path');
}

/** The app tells its own processes its binary in this variable. On macOS theirs is a helper, which opens no window. */
export const APP_BINARY = 'CONTINUUM_APP_BINARY';

/** The AppImage that this process runs from. An editor that is an AppImage leaves its own variables to its terminal. */
export function ownAppImage({ APPIMAGE, APPDIR }: Environment): string | undefined {
  return APPDIR && realPath(APPDIR) === dirname(process.execPath) ? APPIMAGE : undefined;
}

/** Where user namespaces are restricted, an AppImage puts this before the script, unless it is somewhere already. Node refuses it there. */
export const NO_SANDBOX = '--no-sandbox';

/** JavaScript that gives the path of a file of the AppImage, which is mounted at a new path each time. */
export function inAppImage(file: string): string {
  return `require('path').join(process.execPath, '..', ${JSON.stringify(relative(dirname(process.execPath), file))})`;
}

/** How to run a script that outlives this process. An AppImage is unmounted as its process ends, so that takes a mount of its own. */
export function daemonCommand(script: string, env: Environment): { file: string; args: string[] } {
  const image = ownAppImage(env);
  // One that was unpacked may be on a system that cannot mount it.
  if (!image || !existsSync(image) || !basename(env.APPDIR ?? '').startsWith('.mount_'))
    return { file: process.execPath, args: [script] };
  return { file: image, args: ['-e', `import(require('url').pathToFileURL(${inAppImage(script)}))`, '--', NO_SANDBOX] };
}

/** Under Electron: the binary that starts the app, at a path that lasts. */
export const appBinary = (env: Environment): string => ownAppImage(env) ?? env[APP_BINARY] ?? process.execPath;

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
