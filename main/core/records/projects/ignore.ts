import { hash } from 'node:crypto';
import { existsSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, posix } from 'node:path';
import type { Settings } from '../../../../shared/settings.ts';
import { expandHome } from '../../../system/paths.ts';
import type { Core } from '../../base/core/core.ts';
import { cached } from '../../text/cached.ts';
import { globMatcher, plainGlobs } from '../../text/globs.ts';
import { listCheckouts } from './checkouts.ts';

type Matcher = (path: string) => boolean;

const HOME = /^(?:~|\$HOME|\$\{HOME\}|%USERPROFILE%)(?=\/|$)/i;
const GLOB = /[*?[{]/;

const slashed = (path: string): string => path.replaceAll('\\', '/');
const partsOf = (path: string): string[] => slashed(path).split('/').filter(Boolean);

/** A backslash separates folders, but before a wildcard it may also be meant to escape it. */
function spellings(pattern: string): string[] {
  const plain = posix.normalize(slashed(pattern.trim()));
  const anchored = /^\.[\\/]/.test(pattern.trim()) ? `/${plain === './' ? '**' : plain}` : plain;
  return /\\[*?[\]{}()]/.test(pattern) ? [anchored, pattern.trim()] : [anchored];
}

/** A pattern as a place on the disk, also through any link on the way. `/build` alone is the top of a repository. */
function onDisk(pattern: string, user: string): string[][] {
  const parts = partsOf(pattern.replace(HOME, () => user));
  const isFull = HOME.test(pattern) || /^[a-z]:\//i.test(pattern) || (pattern.startsWith('/') && parts.length > 1);
  if (!isFull || GLOB.test(parts[0] ?? '')) return [];
  for (let length = parts.length; length > 0; length--) {
    const folder = (/^[a-z]:$/i.test(parts[0] ?? '') ? '' : '/') + parts.slice(0, length).join('/');
    if (existsSync(folder)) return [parts, [...partsOf(realpathSync.native(folder)), ...parts.slice(length)]];
  }
  return [parts];
}

/** What is left of a full path inside a folder, if it leads there. */
function inside(pattern: readonly string[], folder: readonly string[]): string[] {
  const [part, ...rest] = pattern;
  if (part === undefined) return ['**'];
  if (folder[0] === undefined) return [`/${pattern.join('/')}`];
  if (part === '**') return [...inside(rest, folder), ...inside(pattern, folder.slice(1))];
  return part === folder[0] || globMatcher([part])(folder[0]) ? inside(rest, folder.slice(1)) : [];
}

function globsIn(folders: readonly string[], pattern: string, user: string): string[] {
  const roots = (): string[] =>
    folders.flatMap((folder) => (existsSync(folder) ? [folder, realpathSync.native(folder)] : folder));
  return spellings(pattern).flatMap((spelling) =>
    onDisk(spelling, user).flatMap((parts) => roots().flatMap((root) => inside(parts, partsOf(root)))),
  );
}

/** The `ignore` setting for the files below some folders, as globs. */
export function ignoreGlobsIn(core: Core, folders: readonly string[]): string[] {
  const globs = core.config
    .read()
    .ignore.flatMap((pattern) => [...spellings(pattern), ...globsIn(folders, pattern, core.paths.user)]);
  return [...new Set(globs)];
}

/** The `ignore` setting for a project's repository. A full path into one of its clones counts for all of them. */
export function ignoreGlobs(core: Core, project: string): string[] {
  const folders = listCheckouts(core).flatMap((checkout) => (checkout.project?.id === project ? checkout.path : []));
  return ignoreGlobsIn(core, folders);
}

export const ignoreMatcher = (globs: readonly string[]): Matcher => globMatcher(globs.flatMap(plainGlobs));

const noteFolders = (core: Core): string[] =>
  core.config
    .read()
    .documents.include.map(({ path }) => slashed(expandHome(path, core.paths.user)))
    .filter(isAbsolute);

/** The user's own notes have full paths. The folders above the one that was added play no part. */
function ignoresNote(core: Core, path: string): boolean {
  const root = noteFolders(core).find((folder) => path.startsWith(posix.join(folder, '/'))) ?? dirname(path);
  return ignoreMatcher(ignoreGlobsIn(core, [root]))(posix.relative(root, path));
}

const matchers = new WeakMap<Settings, Map<string, Matcher>>();

/** `isIgnored` for many files of a repository, with one look at the settings. */
export function ignoredIn(core: Core, project: string): Matcher {
  const settings = core.config.read();
  const byProject = matchers.get(settings) ?? new Map<string, Matcher>();
  const matches = byProject.get(project) ?? cached(ignoreMatcher(ignoreGlobs(core, project)));
  // Which project a folder holds is known only once it has been opened.
  if (!byProject.has(project) && listCheckouts(core).some((checkout) => checkout.project?.id === project))
    matchers.set(settings, byProject.set(project, matches));
  return matches;
}

/** Whether the contents of a project's file may not be known. */
export function isIgnored(core: Core, project: string, path: string): boolean {
  return isAbsolute(path) ? ignoresNote(core, path) : ignoredIn(core, project)(path);
}

/** Changes whenever other files are ignored. */
export function ignoreStamp(core: Core): string {
  const { ignore } = core.config.read();
  const { user } = core.paths;
  const full = ignore.filter((pattern) => spellings(pattern).some((spelling) => onDisk(spelling, user).length > 0));
  const places = (full.length > 0 ? listCheckouts(core) : []).flatMap(({ path, project }) =>
    full.flatMap((pattern) => globsIn([path], pattern, user).map((glob) => [project?.id, glob])),
  );
  return hash('sha256', JSON.stringify([ignore, places]));
}

/** A sentence for each pattern that can match nothing. */
export function ignoreProblems(core: Core): string[] {
  const { ignore, projects } = core.config.read();
  const { user } = core.paths;
  const folders = [...projects.map(({ path }) => path), ...noteFolders(core)];
  const problemOf = (pattern: string): string | undefined => {
    const [plain = ''] = spellings(pattern);
    if (plain.startsWith('!')) return '"!" makes no exception here';
    if (/^\/?\.\.(?:\/|$)/.test(plain)) return 'it leads out of the repository';
    if (/^[./]*$/.test(plain)) return 'it names no file';
    if (/^(?:\$\{?\w+\}?|%\w+%)(?:\/|$)/.test(plain) && !HOME.test(plain)) return 'variables are not expanded';
    const isFull = !plain.startsWith('/') || existsSync(`/${partsOf(plain).slice(0, 2).join('/')}`);
    const isOutside = onDisk(plain, user).length > 0 && isFull && globsIn(folders, pattern, user).length === 0;
    return isOutside ? 'it is in no tracked folder' : undefined;
  };
  return ignore.flatMap((pattern) => {
    const problem = problemOf(pattern);
    return problem ? `The "ignore" pattern ${pattern} matches nothing: ${problem}.` : [];
  });
}
