import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

export type Environment = Readonly<Record<string, string | undefined>>;

export interface Paths {
  /** The user's home folder. */
  readonly user: string;
  /** The data folder. */
  readonly home: string;
  readonly models: string;
  readonly config: string;
  readonly database: string;
}

export function expandHome(path: string, user: string): string {
  return /^~($|[\\/])/.test(path) ? join(user, path.slice(1)) : path;
}

/** MCP clients strip most variables, so nothing here depends on `XDG_*`. */
export function resolvePaths(env: Environment): Paths {
  const user = (process.platform === 'win32' ? env.USERPROFILE : env.HOME) || homedir();
  const home = resolve(expandHome(env.CONTINUUM_HOME || '~/.continuum', user));
  return {
    user,
    home,
    models: resolve(expandHome(env.CONTINUUM_MODELS || join(home, 'models'), user)),
    config: join(home, 'config.json'),
    database: join(home, 'continuum.db'),
  };
}

/** The folder that has `package.json`, `dist/` and `assets/`. */
export function packageRoot(): string {
  return join(import.meta.dirname, import.meta.filename.endsWith('.ts') ? '../..' : '..');
}

/** The script of one of the product's processes, whether it runs from source or from the flat build folder. */
export function entryScript(name: 'cli' | 'model' | 'engine' | 'reader'): string {
  return import.meta.filename.endsWith('.ts')
    ? join(import.meta.dirname, '..', name, 'index.ts')
    : join(import.meta.dirname, `${name}.js`);
}

/** The diagnostic log, the one before it, and what the model process wrote to its standard error. */
export function logFiles({ home }: Paths): Record<'current' | 'previous' | 'model', string> {
  const file = (name: string): string => join(home, 'logs', `${name}.log`);
  return { current: file('continuum'), previous: file('continuum.old'), model: file('model-stderr') };
}
