import { readFile } from 'node:fs/promises';
import type { ServerResponse } from 'node:http';
import { extname, join } from 'node:path';
import { ContinuumError } from '../../shared/errors.ts';
import { packageRoot } from '../system/paths.ts';

const TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.ico': 'image/x-icon',
  '.woff2': 'font/woff2',
};
const POLICY =
  "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
/** No part may start with a dot, so no path leaves the folder. */
const PLAIN_PATH = /^(\/[\w-][\w.-]*)+$/;

/** The app's own pages. They hold no data, so they need no token. */
export async function serveUi(response: ServerResponse, pathname: string): Promise<void> {
  const path = pathname === '/' ? '/index.html' : pathname;
  const type = PLAIN_PATH.test(path) ? TYPES[extname(path)] : undefined;
  const body = type && (await readFile(join(packageRoot(), 'dist', 'renderer', path)).catch(() => undefined));
  if (!body) {
    const remedy = pathname === '/' ? 'Run "npm run build" to build the pages.' : undefined;
    throw new ContinuumError('not-found', `There is nothing at ${pathname}.`, remedy);
  }
  response.writeHead(200, { 'content-type': type, 'content-security-policy': POLICY }).end(body);
}
