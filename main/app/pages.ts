import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { app, nativeTheme, protocol, session, type WebPreferences } from 'electron';
import { packageRoot } from '../system/paths.ts';

const ORIGIN = 'continuum://app';
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' data: blob:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');
const TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
};

export const WEB_PREFERENCES: WebPreferences = {
  preload: join(packageRoot(), 'dist', 'preload.cjs'),
  sandbox: true,
  contextIsolation: true,
  nodeIntegration: false,
  spellcheck: false,
};

/** What shows before a page has painted. */
export const backgroundColor = (): string => (nativeTheme.shouldUseDarkColors ? '#1a1b1e' : '#ffffff');

export const pageUrl = (page: string): string => `${ORIGIN}/${page}`;
export const isOwnPage = (url: string): boolean => url.startsWith(`${ORIGIN}/`);

/** Must run before the app is ready. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: 'continuum', privileges: { standard: true, secure: true } }]);
}

/** Serves the built pages under a strict policy, and lets no page go anywhere else or ask for anything. */
export function servePages(): void {
  protocol.handle('continuum', async ({ url }) => {
    // Parsing removes every `..`, and the path is not decoded, so it cannot leave the folder.
    const { pathname } = new URL(url);
    const type = TYPES[extname(pathname)];
    const body = type && (await readFile(join(packageRoot(), 'dist', 'renderer', pathname)).catch(() => undefined));
    if (!body) return new Response(null, { status: 404 });
    return new Response(body, { headers: { 'content-type': type, 'content-security-policy': POLICY } });
  });
  session.defaultSession.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  session.defaultSession.setSpellCheckerLanguages([]);
  app.on('web-contents-created', (_event, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-navigate', (event) => isOwnPage(event.url) || event.preventDefault());
  });
}
