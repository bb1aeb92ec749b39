import { serveStdio } from '@modelcontextprotocol/server/stdio';
import type { Core } from '../core/core.ts';
import { createServer } from './server.ts';
import { foldersOfClient } from './workspace.ts';

/** Serves MCP until the client goes. The store is opened by the first call, after the handshake. */
export function serveOverStdio(): void {
  let opened: Core | undefined;
  const core = async (): Promise<Core> => {
    const { openCore } = await import('../core/open.ts');
    return (opened ??= openCore());
  };
  serveStdio(() => createServer({ core, folders: foldersOfClient(process.env, process.cwd()) }));
  process.stdin.once('end', () => setTimeout(() => process.exit(0), 2_000).unref());
}
