import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { call } from '../main/core/api/call.ts';
import { openCore } from '../main/core/api/open.ts';
import type { Core } from '../main/core/base/core/core.ts';
import { closeCore, type CoreOptions } from '../main/core/base/core/open.ts';
import { MODELS } from '../scripts/lib/model.ts';
import { removeScratch, ROOT } from '../scripts/lib/shell.ts';
import { describeError } from '../shared/errors.ts';

export interface Options {
  readonly work: string;
  readonly clones: string;
  readonly data?: string;
  readonly qmd?: string;
  readonly only?: readonly string[];
  readonly extra: readonly string[];
  readonly upTo: number;
  readonly seed: string;
}

export interface Bench extends Options {
  /** The folder of each repository that could be had, at its pinned commit. Its name is the project's. */
  repositories(): readonly string[];
  /** The same for the repositories that nothing is tuned on. */
  heldOut(): readonly string[];
  /** The same for the large history that nothing is tuned on, and for the repositories that were named, at their HEAD. */
  further(): readonly string[];
  /** A file of the data folder, or the project's own of that name. */
  dataFile(name: string): string | undefined;
}

/** The built command, for `node` to run. */
export const COMMAND = join(ROOT, 'scripts', 'continuum.cjs');

export function git(folder: string, ...args: string[]): string {
  const env = { ...process.env, GIT_TERMINAL_PROMPT: '0' };
  return execFileSync('git', args, { cwd: folder, env, encoding: 'utf8', maxBuffer: 2 ** 30, stdio: 'pipe' }).trim();
}

/** Whether git gets to the end, which it does not where a clone lacks a file. Its output is thrown away. */
export const gitFinishes = (folder: string, ...args: string[]): boolean =>
  spawnSync('git', args, { cwd: folder, stdio: 'ignore' }).status === 0;

/** A repository that borrows a clone's objects and has one branch, so that nothing newer than the pin is read. */
export function pinned(work: string, name: string, clone: string, commit: string): string {
  const folder = join(work, 'pinned', name);
  mkdirSync(folder, { recursive: true });
  git(folder, 'init', '-q', '-b', 'main');
  const objects = resolve(clone, git(clone, 'rev-parse', '--git-path', 'objects'));
  writeFileSync(join(folder, '.git', 'objects', 'info', 'alternates'), `${objects}\n`);
  git(folder, 'update-ref', 'refs/heads/main', git(clone, 'rev-parse', '--verify', `${commit}^{commit}`));
  return folder;
}

function provide({ work, clones }: Options, repo: string, commit: string): string[] {
  const places = [basename(repo), repo, repo.replace('/', '+'), repo.replace('/', '__')].map((name) =>
    join(clones, name),
  );
  try {
    if (!places.some(existsSync)) {
      console.error(`Cloning ${repo}.`);
      mkdirSync(clones, { recursive: true });
      git(clones, 'clone', '-q', '--bare', `https://github.com/${repo}.git`, basename(repo));
    }
    return [pinned(work, basename(repo), places.find(existsSync) as string, commit)];
  } catch (error) {
    console.error(`Leaving out ${repo} and its questions: ${describeError(error).trim()}`);
    return [];
  }
}

export function openBench(options: Options): Bench {
  const { data, only } = options;
  if (data && !existsSync(data)) throw new Error(`The data folder ${data} does not exist.`);
  const dataFile = (name: string): string | undefined =>
    [data, join(import.meta.dirname, 'data')].flatMap((folder) => (folder ? join(folder, name) : [])).find(existsSync);
  const pins = (name: string): [string, string][] =>
    Object.entries(JSON.parse(readFileSync(dataFile(name) ?? '', 'utf8')) as Record<string, string>);
  const chosen = (name: string): string[] =>
    pins(name)
      .filter(([repo]) => only?.includes(basename(repo)) ?? true)
      .flatMap(([repo, commit]) => provide(options, repo, commit));
  let provided: string[] | undefined;
  const repositories = (): string[] => {
    provided ??= chosen('repos.json');
    if (provided.length === 0 && chosen('large.json').length === 0)
      throw new Error('There is no repository to measure. Give a folder of clones with --repos.');
    return provided;
  };
  mkdirSync(options.work, { recursive: true });
  const heldOut = (): string[] => pins('held-out.json').flatMap(([repo, commit]) => provide(options, repo, commit));
  const further = (): string[] => [
    ...new Set([
      ...chosen('large.json'),
      ...options.extra.map((clone) => pinned(options.work, basename(clone), clone, 'HEAD')),
    ]),
  ];
  return { ...options, dataFile, repositories, heldOut, further };
}

/** The rows of a data file of JSON Lines, or none if there is no such file. */
export function readRows<Row>(bench: Bench, name: string): Row[] {
  const path = bench.dataFile(name);
  return (path ? readFileSync(path, 'utf8').split('\n').filter(Boolean) : []).map((line) => JSON.parse(line) as Row);
}

/** The product's surroundings, with a user's folder of its own. */
export function environment(user: string): Record<string, string> {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(CLAUDE|CODEX|GEMINI|OPENCODE|XDG_)/.test(name));
  const own = { HOME: user, USERPROFILE: user, CONTINUUM_HOME: join(user, '.continuum'), CONTINUUM_MODELS: MODELS };
  return { ...(Object.fromEntries(inherited) as Record<string, string>), ...own };
}

async function withCore<T>(user: string, work: (core: Core) => Promise<T>, options: CoreOptions = {}): Promise<T> {
  const core = openCore({ env: environment(user), cwd: user, ...options });
  try {
    return await work(core);
  } finally {
    closeCore(core);
  }
}

/** Works in an empty store, which is then deleted. */
export async function withEmptyStore<T>(
  bench: Bench,
  work: (core: Core) => Promise<T>,
  options?: CoreOptions,
): Promise<T> {
  const user = mkdtempSync(join(bench.work, 'scratch-'));
  try {
    return await withCore(user, work, options);
  } finally {
    removeScratch(user);
  }
}

/** Works in a copy of a store, which is then deleted. */
export async function withCopyOf<T>(
  bench: Bench,
  { store, paths }: Core,
  work: (core: Core) => Promise<T>,
): Promise<T> {
  const user = mkdtempSync(join(bench.work, 'scratch-'));
  try {
    store.db.pragma('wal_checkpoint(TRUNCATE)');
    for (const file of [paths.database, paths.config]) cpSync(file, join(user, '.continuum', basename(file)));
    return await withCore(user, work);
  } finally {
    removeScratch(user);
  }
}

/** Works in the store that is kept between runs, after indexing what it lacks of the repositories. */
export function withFullStore<T>(bench: Bench, work: (core: Core) => Promise<T>): Promise<T> {
  let reported = 0;
  const notify: CoreOptions['notify'] = (notice) => {
    if (notice.type === 'message') console.error(notice.text);
    if (notice.type !== 'progress' || Date.now() - reported < 10_000) return;
    reported = Date.now();
    console.error(`Indexing ${notice.project ?? notice.task}: ${notice.done} of ${notice.total}`);
  };
  const indexFirst = async (core: Core): Promise<T> => {
    await call(core, 'track', { paths: [...bench.repositories(), ...bench.heldOut(), ...bench.further()] });
    await call(core, 'index', { vectors: true });
    const { models } = await call(core, 'status', {});
    if (!models.embedding) throw new Error(`The benchmark needs the embedding model. ${models.reason}`);
    return work(core);
  };
  return withCore(join(bench.work, 'user'), indexFirst, { notify });
}

/** The rows of a data file whose repositories are there: those that were tuned on, and those that were not. */
export function splitRows<Row>(bench: Bench, name: string): [set: string, rows: (Row & { project: string })[]][] {
  const rows = readRows<Row & { repo: string }>(bench, name).map((row) => ({ ...row, project: basename(row.repo) }));
  return Object.entries({ 'Tuned on': bench.repositories(), 'Held out': bench.heldOut() }).flatMap(([set, folders]) => {
    const own = rows.filter(({ project }) => folders.some((folder) => basename(folder) === project));
    return own.length > 0 ? [[set, own]] : [];
  });
}
