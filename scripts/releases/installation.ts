import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE } from '../lib/shell.ts';

/** A built release, run by a user who has nothing else in their home folder. */
export interface Installation {
  readonly user: string;
  readonly home: string;
  readonly env: Record<string, string>;
  /** The script behind the release's `continuum` command. */
  readonly entry: string;
  json<T = unknown>(...args: string[]): T;
}

export function install(root: string, user: string): Installation {
  mkdirSync(user, { recursive: true });
  const home = join(user, '.continuum');
  const entry = join(root, 'scripts', 'continuum.cjs');
  const env = {
    PATH: process.env.PATH ?? '',
    HOME: user,
    USERPROFILE: user,
    GIT_CONFIG_NOSYSTEM: '1',
    CONTINUUM_HOME: home,
    CONTINUUM_MODELS: process.env.CONTINUUM_MODELS ?? join(CACHE, 'models'),
    CONTINUUM_MODEL_SERVERS: 'none',
  };
  const json = <T>(...args: string[]): T =>
    JSON.parse(execFileSync(process.execPath, [entry, ...args, '--json'], { env, cwd: user, encoding: 'utf8' })) as T;
  return { user, home, env, entry, json };
}
