import { serveStdio } from '@modelcontextprotocol/server/stdio';
import type { Core } from '../core/core.ts';
import { createServer } from './server.ts';

/** Serves MCP until the client goes. The store is opened by the first call, after the handshake. */
export function serveOverStdio(): void {
  let core: Core | undefined;
  const getCore = async (): Promise<Core> => {
    const { openCore } = await import('../core/open.ts');
    return (core ??= openCore());
  };
  serveStdio(() => createServer(getCore));
  process.stdin.once('end', () => setTimeout(() => process.exit(0), 2_000).unref());
}
