import { resolvePaths, type Environment } from '../../system/paths.ts';
import type { Core, DataFolder } from '../base/core/core.ts';
import { openWired, type CoreOptions } from '../base/core/open.ts';
import { WIRING } from './wiring.ts';

export function openCore(options: CoreOptions = {}): Core {
  return openWired(WIRING, options, { orUnwritable: true });
}

/** The data folder, for a restore: its store may be too damaged to open. */
export function dataFolder(env: Environment, cwd: string): DataFolder {
  return { paths: resolvePaths(env), env, cwd, now: Date.now, wiring: WIRING };
}
