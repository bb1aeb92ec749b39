import { flushCompileCache } from 'node:module';
import type { Core } from '../core/base/core/core.ts';

/** Each open conversation has a helper of its own, so it is kept small. In kibibytes. */
const PAGE_CACHE = 2_000;
const SETTLED_MS = 2_000;

/** Serves MCP until the client goes. The store is opened by the first call, after the handshake. */
export async function serveOverStdio(): Promise<void> {
  // Left to grow, the young generation alone takes 30 MB. It would grow while the SDK loads, so that comes after.
  process.getBuiltinModule('node:v8').setFlagsFromString('--semi-space-growth-factor=1');
  const [{ serveStdio }, { createServer }, { foldersOfClient }] = await Promise.all([
    import('@modelcontextprotocol/server/stdio'),
    import('./server.ts'),
    import('./workspace.ts'),
  ]);
  let opened: Core | undefined;
  const core = async (): Promise<Core> => {
    const [{ openCore }, { isOutdated }] = await Promise.all([
      import('../core/api/open.ts'),
      import('../core/base/store/open.ts'),
    ]);
    // After a recovery, or once a full disk has room, the helper goes on with the store that is there now.
    if (opened && !isOutdated(opened.store)) return opened;
    opened?.embedder.close();
    opened = openCore();
    opened.store.db.pragma(`cache_size = -${PAGE_CACHE}`);
    // Node saves compiled code at a clean exit, which a client that kills its servers never allows.
    setTimeout(flushCompileCache, SETTLED_MS).unref();
    return opened;
  };
  serveStdio(() => createServer({ core, folders: foldersOfClient(process.env, process.cwd()) }));
  process.stdin.once('end', () => setTimeout(() => process.exit(0), SETTLED_MS).unref());
}
