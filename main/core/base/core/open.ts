import { resolvePaths } from '../../../system/paths.ts';
import { openConfig } from '../config/config.ts';
import { connectEmbedder } from '../embedding/client.ts';
import { openStore } from '../store/open.ts';
import type { Core } from './core.ts';
import type { Wiring } from './wiring.ts';

export type CoreOptions = Partial<Pick<Core, 'env' | 'cwd' | 'now' | 'notify'>>;

export function openWired(wiring: Wiring, options: CoreOptions): Core {
  const { env = process.env, cwd = process.cwd(), now = Date.now, notify = () => undefined } = options;
  const paths = resolvePaths(env);
  const store = openStore(paths.database);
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
