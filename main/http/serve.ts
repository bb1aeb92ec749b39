import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { describeError, systemCode } from '../../shared/errors.ts';
import type { Core } from '../core/base/core/core.ts';
import { announceServer, createSignInLink } from '../core/manage/auth/sign-in.ts';
import { ownerToken } from '../core/manage/auth/tokens.ts';
import type { NoticeStream } from './notices.ts';
import { createRouter } from './router.ts';

const RECHECK_MS = 2_000;

export interface HttpOptions {
  /** Whether to announce a one-time link that signs a browser in. */
  readonly signInLink: boolean;
}

function explain(core: Core, port: number | undefined, error: unknown): string {
  const cause = systemCode(error) === 'EADDRINUSE' ? `port ${port} is in use.` : describeError(error);
  const remedy = port === undefined ? '' : ` Free it, or set another "port" in ${core.paths.config}.`;
  return `HTTP is off: ${cause}${remedy} Everything else keeps working.`;
}

/** Serves on loopback. It follows a change of the port setting, and takes a busy port once that is free. */
export async function serveHttp(
  core: Core,
  notices: NoticeStream,
  options: HttpOptions,
): Promise<{ stop(): Promise<void> }> {
  const router = createRouter(core, notices);
  const say = (level: 'info' | 'warning', text: string): void => core.notify({ type: 'message', level, text });
  let serving: { server: Server; port: number } | undefined;
  let trouble: string | undefined;

  const close = (): void => {
    if (!serving) return;
    serving.server.close().closeAllConnections();
    serving = undefined;
    announceServer(core, null);
  };
  const listen = async (port: number): Promise<void> => {
    ownerToken(core);
    const server = createServer({ requestTimeout: 30_000, headersTimeout: 10_000 }, router);
    await once(server.listen(port, '127.0.0.1'), 'listening');
    const moved = serving !== undefined || trouble !== undefined;
    close();
    serving = { server: server.on('error', (error) => say('warning', describeError(error))), port };
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    announceServer(core, url);
    if (moved) core.notify({ type: 'changed' });
    if (!options.signInLink) return;
    say('info', `Serving MCP and REST on ${url}`);
    say('info', `Open in a browser: ${createSignInLink(core)}`);
  };
  const check = async (): Promise<void> => {
    let port: number | undefined;
    try {
      ({ port } = core.config.read());
      if (serving?.port !== port) await listen(port);
      trouble = undefined;
    } catch (error) {
      // Broken settings are reported by the background work, and leave a running server alone.
      if (serving && port === undefined) return;
      const text = explain(core, port, error);
      if (text !== trouble) say('warning', (trouble = text));
    }
  };

  let checking = check();
  await checking;
  const timer = setInterval(() => void (checking = checking.then(check)), RECHECK_MS).unref();
  return {
    async stop() {
      clearInterval(timer);
      await checking;
      close();
    },
  };
}
