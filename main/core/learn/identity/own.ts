import { lstatSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Core } from '../../base/core/core.ts';
import { runGit } from '../../base/git/run.ts';
import { readMeta, writeMeta } from '../../base/store/meta.ts';

export const IDENTITIES_KEY = 'insights.identities';
/** A file that git's settings include is not watched, so the answer is also asked for again after this long. */
const CACHE_MS = 3_600_000;
const MAILMAP_BYTES = 2_000_000;

/** A value of git's settings as each folder sees it, and as the user's own settings have it. */
export async function gitSetting(core: Core, key: string, folders: readonly string[]): Promise<string[]> {
  const values = new Set<string>();
  for (const dir of [core.paths.home, ...folders]) {
    const value = await runGit({ dir, env: core.env }, ['config', '--get', key], { allow: [1] }).catch(() => '');
    if (value.trim()) values.add(value.trim());
  }
  return [...values];
}

interface Alias {
  readonly proper: string;
  readonly used: string;
  /** The line holds only for one author name, so others may share the address. */
  readonly named: boolean;
}

function readMailmap(folder: string): Alias[] {
  try {
    const file = join(folder, '.mailmap');
    const stat = lstatSync(file);
    // Like git, this follows no link out of the repository.
    if (!stat.isFile() || stat.size > MAILMAP_BYTES) return [];
    const lines = readFileSync(file, 'utf8').toLowerCase();
    return [...lines.matchAll(/^(?![ \t\uFEFF]*#)[^<\n]*<([^>\n]+)>([^<#\n]*)<([^>\n]+)>/gm)].map(
      ([, proper = '', name = '', used = '']) => ({ proper, used, named: name.trim() !== '' }),
    );
  } catch {
    return [];
  }
}

/** The addresses, and those that the folders' `.mailmap` files join to them. */
export function withAliases(emails: readonly string[], folders: readonly string[]): string[] {
  const own = new Set(emails.map((email) => email.trim().toLowerCase()));
  const aliases = folders.flatMap(readMailmap);
  for (const email of [...own]) {
    const proper = new Set(aliases.filter(({ used }) => used === email).map((alias) => alias.proper));
    if (proper.size === 1) own.add([...proper][0] as string);
  }
  for (const { proper, used, named } of aliases) if (own.has(proper) && !named) own.add(used);
  return [...own].sort();
}

function stampOf({ env, paths }: Core, folders: readonly string[]): string {
  const files = [
    env.GIT_CONFIG_GLOBAL ?? join(paths.user, '.gitconfig'),
    join(env.XDG_CONFIG_HOME ?? join(paths.user, '.config'), 'git', 'config'),
    ...folders.map((folder) => join(folder, '.git', 'config')),
  ];
  const changed = (file: string): number | undefined => {
    try {
      return statSync(file).mtimeMs;
    } catch {
      return undefined;
    }
  };
  return JSON.stringify([files, files.map(changed)]);
}

/** Asking git costs a process for each repository, which a figure cannot wait for each time. */
async function gitEmails(core: Core, folders: readonly string[]): Promise<string[]> {
  const stamp = `${Math.floor(core.now() / CACHE_MS)} ${stampOf(core, folders)}`;
  const cached = JSON.parse(readMeta(core.store, IDENTITIES_KEY) ?? '{}') as { stamp?: string; emails: string[] };
  if (cached.stamp === stamp) return cached.emails;
  const emails = await gitSetting(core, 'user.email', folders);
  writeMeta(core.store, IDENTITIES_KEY, JSON.stringify({ stamp, emails }));
  return emails;
}

/** The addresses that count as the user, in lower case: the `identities` setting, or else git's `user.email`. */
export async function ownEmails(core: Core): Promise<string[]> {
  const { identities, projects } = core.config.read();
  const folders = projects.map(({ path }) => path);
  return withAliases(identities ?? (await gitEmails(core, folders)), folders);
}
