import { readFileSync, statSync } from 'node:fs';
import { availableParallelism, release, totalmem } from 'node:os';
import { basename } from 'node:path';
import type { Output } from '../../../../shared/contract/index.ts';
import type { Finding } from '../../../../shared/contract/integrations.ts';
import { VERSION } from '../../../../shared/version.ts';
import { logFiles, packageRoot, type Paths } from '../../../system/paths.ts';
import { openConfig } from '../../base/config/config.ts';
import { redact } from '../../text/redact.ts';

/** What a bug report needs, fit to be posted in public. */
export interface BugReport {
  readonly versions: Readonly<Record<string, string | undefined>>;
  readonly system: Readonly<Record<string, string | number>>;
  readonly checks: readonly Finding[];
  /** Only the size of the store, if it cannot be read. */
  readonly counts: Readonly<Record<string, number | undefined>>;
  readonly log: readonly string[];
  readonly modelStderr: readonly string[];
}

type Projects = readonly { readonly name?: string; readonly path: string | null }[];
type Alias = readonly [text: string, alias: string];

const LOG_LINES = 200;
const STDERR_LINES = 30;

/** A report is wanted most when something cannot be read. */
function orNothing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function lastLines(count: number, ...files: string[]): string[] {
  const text = files.map((file) => orNothing(() => readFileSync(file, 'utf8'))).join('\n');
  return text.split(/\r?\n/).filter(Boolean).slice(-count);
}

/** Replaces whole names and paths, the longest first, and then secrets. */
function masker(aliases: readonly Alias[]): (text: string) => string {
  const spellings = aliases.flatMap(([text, alias]) =>
    [text, text.replaceAll('\\', '/')].map((one): Alias => [one.toLowerCase(), alias]),
  );
  const known = new Map(spellings.filter(([text]) => text).reverse());
  const choices = [...known.keys()]
    .sort((a, b) => b.length - a.length)
    .map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])(?:${choices.join('|')})(?![\\p{L}\\p{N}])`, 'giu');
  return (text) => redact(text.replace(pattern, (match) => known.get(match.toLowerCase()) ?? '<masked>'));
}

/** `status` is absent when the store or the settings cannot be read. */
export function bugReport(paths: Paths, checks: readonly Finding[], status?: Output<'status'>): BugReport {
  const projects: Projects = [
    ...(status?.projects ?? []),
    ...(orNothing(() => openConfig(paths).read().projects) ?? []),
  ];
  const numbered = (texts: (project: Projects[number]) => string[]): Alias[] =>
    projects.flatMap((project, i) => texts(project).map((text): Alias => [text, `<project ${i + 1}>`]));
  const folders: Alias[] = [
    [paths.user, '~'],
    [paths.home, '<data>'],
    [packageRoot(), '<app>'],
    ...numbered(({ path }) => [path ?? '']),
  ];
  const mask = masker([...folders, ...numbered(({ name, path }) => [name ?? '', basename(path ?? '')])]);
  // The logs name no project, and one called "index" or "store" would blot out their frames.
  const maskFolders = masker(folders);
  const total = (field: 'commits' | 'memories' | 'embedded' | 'pending'): number | undefined =>
    status?.projects.reduce((sum, project) => sum + project[field], 0);
  const files = logFiles(paths);
  return {
    versions: { continuum: VERSION, node: process.versions.node, electron: process.versions.electron },
    system: {
      platform: process.platform,
      release: release(),
      arch: process.arch,
      cores: availableParallelism(),
      memoryGiB: Math.round(totalmem() / 2 ** 30),
    },
    checks: checks.map(({ name, level, detail, remedy }) => ({
      name: mask(name),
      level,
      detail: mask(detail),
      remedy: remedy && mask(remedy),
    })),
    counts: {
      projects: status?.projects.length,
      commits: total('commits'),
      memories: total('memories'),
      embedded: total('embedded'),
      pending: total('pending'),
      storeBytes: orNothing(
        () => statSync(paths.database).size + (statSync(`${paths.database}-wal`, { throwIfNoEntry: false })?.size ?? 0),
      ),
    },
    log: lastLines(LOG_LINES, files.previous, files.current).map(maskFolders),
    modelStderr: lastLines(STDERR_LINES, files.model).map(maskFolders),
  };
}
