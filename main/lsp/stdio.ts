import { createConnection } from 'vscode-languageserver/node';
import { openCore } from '../core/api/open.ts';
import type { Core } from '../core/base/core/core.ts';
import { isOutdated } from '../core/base/store/open.ts';
import { serve, type Host } from './server.ts';

/** Serves until the editor goes. The store is opened by the first file, after the handshake. */
export function serveEditor(host: Omit<Host, 'core'>): void {
  let opened: Core | undefined;
  const core = (): Core => {
    // After a restore, the server goes on with the store that is there now.
    if (opened && (opened.store.db.memory || !isOutdated(opened.store))) return opened;
    opened?.embedder.close();
    return (opened = openCore());
  };
  serve(createConnection(process.stdin, process.stdout), { ...host, core });
}
