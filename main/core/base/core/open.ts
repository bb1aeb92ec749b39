import { resolvePaths } from '../../../system/paths.ts';
import { openConfig } from '../config/config.ts';
import { connectEmbedder } from '../embedding/client.ts';
import { hasVanished, openStore, type OpenOptions } from '../store/open.ts';
import type { Core } from './core.ts';
import type { Wiring } from './wiring.ts';

export type CoreOptions = Partial<Pick<Core, 'env' | 'cwd' | 'now' | 'notify'>>;

export function openWired(wiring: Wiring, options: CoreOptions, storeOptions?: OpenOptions): Core {
  const { env = process.env, cwd = process.cwd(), now = Date.now, notify = () => undefined } = options;
  const paths = resolvePaths(env);
  const vanished = hasVanished(paths.database);
  const store = openStore(paths.database, storeOptions);
  if (vanished) {
    const text = `${paths.database} was missing, and there is no checkpoint here, so an empty store was started. "continuum restore FILE" restores a backup.`;
    notify({ type: 'message', level: 'warning', text });
  }
  return {
    paths,
    env,
    cwd,
    now,
    notify,
    wiring,
    store,
    config: openConfig(paths),
    embedder: connectEmbedder(paths, env),
  };
}

export function closeCore(core: Core): void {
  core.embedder.close();
  core.store.db.close();
}
