import { resolvePaths } from '../../system/paths.ts';
import { openConfig } from '../base/config/config.ts';
import type { Core } from '../base/core/core.ts';
import { connectEmbedder } from '../base/embedding/client.ts';
import { openStore } from '../base/store/store.ts';

export type CoreOptions = Partial<Pick<Core, 'env' | 'cwd' | 'now' | 'notify'>>;

export function openCore(options: CoreOptions = {}): Core {
  const { env = process.env, cwd = process.cwd(), now = Date.now, notify = () => undefined } = options;
  const paths = resolvePaths(env);
  const store = openStore(paths.database);
  return { paths, env, cwd, now, notify, store, config: openConfig(paths), embedder: connectEmbedder(paths, env) };
}

export function closeCore(core: Core): void {
  core.embedder.close();
  core.store.db.close();
}
