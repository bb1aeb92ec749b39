import type { Core } from '../core/core.ts';
import { startBackground, type Background } from '../core/watch/background.ts';
import { serveHttp, type HttpOptions } from '../http/serve.ts';

/** What the desktop app and `continuum start` have in common: the background work and the HTTP server. */
export async function startEngine(core: Core, options: HttpOptions): Promise<Background> {
  const background = startBackground(core);
  const http = await serveHttp(core, options);
  return { ...background, stop: async () => void (await Promise.all([http.stop(), background.stop()])) };
}
