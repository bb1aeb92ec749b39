import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { ContinuumError } from '../../../../shared/errors.ts';
import { expandHome } from '../../../system/paths.ts';
import type { Core } from '../../base/core/core.ts';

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
