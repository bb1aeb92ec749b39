import { hash } from 'node:crypto';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { ContinuumError } from '../../../../shared/errors.ts';
import { expandHome } from '../../../system/paths.ts';
import type { Core } from '../../base/core/core.ts';
import { runGit } from '../../base/git/run.ts';

export interface Remote {
  readonly url: string;
  /** The URL without credentials: what is shown, and what the store knows the remote by. */
  readonly label: string;
  /** A name for its files in the data folder. */
  readonly slug: string;
}

const GITHUB_SHORTHAND = /^[a-z\d][\w-]*\/[\w.-]+$/i;
const isUrl = (repo: string): boolean => /^[^/\\]{2,}:/.test(repo);

export function withoutCredentials(text: string): string {
  return text.replace(/(https?:\/\/)[^/\s]*@/gi, '$1').replace(/(:\/\/[^/:@\s]*):[^/\s]*@/g, '$1@');
}

/** What the user typed, as the settings keep it: a path is made absolute. */
export function settingFor({ cwd, paths }: Core, typed: string): string {
  if (isUrl(typed) || typed.startsWith('-')) return typed;
  const path = resolve(cwd, expandHome(typed, paths.user));
  return GITHUB_SHORTHAND.test(typed) && !typed.endsWith('.git') && !existsSync(path) ? typed : path;
}

/** `owner/name` is a repository on GitHub, as Continuum 0.1 wrote it. */
export function remoteOf({ paths }: Pick<Core, 'paths'>, repo: string): Remote {
  if (repo.startsWith('-') || /\p{Cc}/u.test(repo)) {
    throw new ContinuumError('invalid-input', `"${repo}" is not a git URL or path.`);
  }
  let url = isUrl(repo) ? repo : resolve(paths.home, expandHome(repo, paths.user));
  if (GITHUB_SHORTHAND.test(repo)) url = `https://github.com/${repo.replace(/\.git$/, '')}.git`;
  const label = withoutCredentials(url);
  return { url, label, slug: hash('sha256', label).slice(0, 16) };
}

/** Makes a bare repository. One that is there already is left as it is. */
export async function createRemote(core: Core, typed: string): Promise<string> {
  if (isUrl(typed)) {
    const remedy = 'Make it on its server, or name a folder of this computer.';
    throw new ContinuumError('invalid-input', `${withoutCredentials(typed)} is not a folder.`, remedy);
  }
  const path = resolve(core.cwd, expandHome(typed, core.paths.user));
  // A disk that is away must not get a namesake.
  if (!existsSync(dirname(path)))
    throw new ContinuumError('not-found', `There is no folder ${dirname(path)}.`, 'Check the path.');
  if (existsSync(join(path, 'HEAD')) && existsSync(join(path, 'objects'))) return path;
  if (existsSync(path) && (!statSync(path).isDirectory() || readdirSync(path).length > 0))
    throw new ContinuumError('conflict', `${path} is in use.`, 'Name a new or empty folder.');
  await runGit({ dir: dirname(path), env: core.env }, ['init', '-q', '--bare', path]);
  return path;
}
