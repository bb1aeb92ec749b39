import { delimiter, isAbsolute, join } from 'node:path';
import { whichCommandSync } from 'which-command';
import type { Environment } from '../../../system/paths.ts';

/** Where the system looks when there is no PATH, as under some MCP clients. */
const DEFAULT_PATH = '/usr/bin:/bin';

const pathName = (env: Environment): string =>
  (process.platform === 'win32' && Object.keys(env).find((name) => /^path$/i.test(name))) || 'PATH';

/** A relative or empty entry means the working folder, which may be a repository that brings programs of its own. */
function searchPath(env: Environment): string[] {
  const entries = (env[pathName(env)] ?? DEFAULT_PATH).split(delimiter);
  return entries.map((entry) => entry.replace(/^"(.*)"$/, '$1')).filter(isAbsolute);
}

/** The file of a program, given by its name or its absolute path. Windows' look in the working folder is left out. */
export function findExecutable(program: string, env: Environment, also: readonly string[] = []): string | undefined {
  const places = isAbsolute(program) ? [program] : [...searchPath(env), ...also].map((folder) => join(folder, program));
  for (const place of places) {
    const file = whichCommandSync(place);
    if (file) return file;
  }
  return undefined;
}

/** Holds whatever a program starts in its turn to the same rule. */
export function withSafePath(env: Environment): Environment {
  const path = searchPath(env).join(delimiter) || DEFAULT_PATH;
  return { ...env, [pathName(env)]: path, NoDefaultCurrentDirectoryInExePath: '1' };
}
