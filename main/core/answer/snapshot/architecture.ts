import { basename } from 'node:path/posix';
import type { Core } from '../../base/core/core.ts';
import { findTrunk, readRefs, surveyCommits } from '../../base/git/branches.ts';
import { exclusions } from '../../base/git/exclusions.ts';
import type { Repository } from '../../base/git/repository.ts';
import { runGit } from '../../base/git/run.ts';
import { readTexts, type TreeFile } from '../../base/git/tree.ts';
import { isManifest, readManifest } from '../../learn/extract/manifests/manifest.ts';
import { FORGOTTEN } from '../../records/commits/commit.ts';
import { withoutSentences } from '../../records/gate/forgotten.ts';
import { repositoryOf } from '../../records/projects/checkouts.ts';
import { ignoreGlobs } from '../../records/projects/ignore.ts';
import { fileRole, isCode, isSource } from '../../text/file-roles.ts';
import { redact } from '../../text/redact.ts';
import { technologiesOfPath } from '../../text/technologies.ts';
import {
  describingFiles,
  designNotes,
  isOnDesign,
  listedDescription,
  mainDefinition,
  selfDescription,
  type DesignNote,
} from './self-description.ts';

/** A package, a folder or a large file of the product. */
export interface Part {
  /** A folder's ends with a slash. */
  readonly path: string;
  /** What it says of itself. */
  readonly purpose?: string;
  /** Its folders, the largest first, where it is little but a set of them. */
  readonly holds: readonly string[];
}

export interface Architecture {
  /** What the project says that it is, and in which file. */
  readonly introduction?: { readonly text: string; readonly path: string };
  readonly parts: readonly Part[];
  readonly design: readonly DesignNote[];
  /** What its top manifests need at run time, if those are few enough to name. */
  readonly dependencies: readonly string[];
}

interface Sized {
  readonly path: string;
  readonly size: number;
}

const PARTS = 12;
/** A folder with more than this share of the code says too little, so its own parts are named. */
const TOO_BROAD = 0.45;
const DEPENDENCIES = 16;
const [PAGES, DESIGN_NOTES, FILES_OF_A_PART] = [12, 4, 3];
const PURPOSE = 240;
const TRANSLATIONS = /(?:^|\/)(?:locales?|i18n|l10n|translations)\//;
const TOO_SMALL = 0.01;
const sizeOf = (files: readonly Sized[]): number => files.reduce((sum, { size }) => sum + size, 0);

/** What lies directly in a folder, largest first. Folders that hold only one other, as Java's do, are passed through. */
function childrenOf(folder: string, files: readonly Sized[], packages: ReadonlySet<string>): [string, Sized[]][] {
  const groups = [...Map.groupBy(files, ({ path }) => /^[^/]*\/?/.exec(path.slice(folder.length))?.[0] ?? '')];
  const [only] = groups;
  if (groups.length === 1 && only?.[0].endsWith('/') && !packages.has(folder + only[0]))
    return childrenOf(folder + only[0], files, packages);
  return groups
    .map(([name, own]): [string, Sized[]] => [folder + name, own])
    .sort((a, b) => sizeOf(b[1]) - sizeOf(a[1]));
}

function divide(
  folder: string,
  files: readonly Sized[],
  total: number,
  packages: ReadonlySet<string>,
): [string, Sized[]][] {
  return childrenOf(folder, files, packages).flatMap(([path, own]): [string, Sized[]][] => {
    const holdsPackages = !packages.has(path) && [...packages].some((other) => other.startsWith(path));
    const isBroad = sizeOf(own) > total * (packages.has(path) ? 0.8 : TOO_BROAD);
    return path.endsWith('/') && (holdsPackages || isBroad) ? divide(path, own, total, packages) : [[path, own]];
  });
}

/** The files that lie directly in a part: the one with its name, and then the largest. */
function mainFiles(part: string, own: readonly Sized[]): string[] {
  const isNamesake = ({ path }: Sized): number => Number(path.startsWith(`${part}${basename(part)}.`));
  return own
    .filter(({ path }) => !path.slice(part.length).includes('/'))
    .sort((a, b) => isNamesake(b) - isNamesake(a) || b.size - a.size)
    .slice(0, FILES_OF_A_PART)
    .map(({ path }) => path);
}

async function listTree(repository: Repository, tip: string, ignore: readonly string[]): Promise<(Sized & TreeFile)[]> {
  const isIgnored = exclusions(ignore);
  const entries = (await runGit(repository, ['ls-tree', '-r', '-l', '-z', tip])).matchAll(
    /100\d+ blob (\w+) +(\d+)\t([^\0]+)/g,
  );
  const files = [...entries].map(([, blob, size, path = '']) => ({ path, blob, size: Number(size) }));
  return files.filter(({ path }) => fileRole(path) !== 'generated' && isIgnored([path]).length === 0);
}

/** The parts of a project and what each is for, from the tree, the manifests and the docs of its main line. */
export async function readArchitecture(core: Core, project: string): Promise<Architecture> {
  const repository = await repositoryOf(core, project);
  const refs = repository && !repository.partial ? await readRefs(repository) : undefined;
  const tip = repository && refs && (await surveyCommits(repository, refs, findTrunk(refs, null))).tip;
  if (!repository || !tip) return { parts: [], design: [], dependencies: [] };
  const tree = await listTree(repository, tip, ignoreGlobs(core, project));
  const code = tree.filter(
    ({ path }) => isSource(path) && !TRANSLATIONS.test(path) && technologiesOfPath(path).length > 0,
  );
  const packages = new Set(
    tree.filter(({ path }) => isManifest(path) && isCode(path)).map(({ path }) => path.replace(/[^/]+$/, '')),
  );
  const total = sizeOf(code);
  const largest = divide('', code, total, packages)
    .filter(([, own]) => sizeOf(own) >= total * TOO_SMALL)
    .sort((a, b) => sizeOf(b[1]) - sizeOf(a[1]))
    .slice(0, PARTS);
  const top = ['README.md', 'README.rst', 'README', 'package.json', 'Cargo.toml', 'pyproject.toml', 'pom.xml'];
  const manifests = tree.map(({ path }) => path).filter((path) => isManifest(path) && !path.includes('/'));
  const pages = tree
    .map(({ path }) => path)
    .filter((path) => fileRole(path) === 'doc' && (isOnDesign(path) || /^[^/]+\.(?:md|rst)$/.test(path)))
    .sort((a, b) => Number(isOnDesign(b)) - Number(isOnDesign(a)))
    .slice(0, PAGES);
  const wanted = new Set([
    ...top,
    ...manifests,
    ...pages,
    ...largest.flatMap(([path, own]) => [...describingFiles(path), ...mainFiles(path, own)]),
  ]);
  const texts = new Map<string, string>();
  for await (const { path, text } of readTexts(
    repository,
    tree.filter((file) => wanted.has(file.path)),
  ))
    texts.set(path, text);
  const textOf = (path: string): string => withoutSentences(core.store, project, texts.get(path) ?? '');
  const isKept = (text: string | undefined): text is string => !!text && !text.toLowerCase().includes(FORGOTTEN);
  const describe = (paths: readonly string[], length: number): Architecture['introduction'] =>
    paths.flatMap((path) => {
      const text = selfDescription(path, textOf(path), length);
      return isKept(text) ? { text, path } : [];
    })[0];
  const parts: Part[] = [];
  for (const [path, own] of largest) {
    const code = mainFiles(path, own).map((file) => [file, textOf(file)] as const);
    const purpose =
      pages.map((page) => listedDescription(path, textOf(page), PURPOSE)).find(isKept) ??
      describe(describingFiles(path), PURPOSE)?.text ??
      [await mainDefinition(path, code, PURPOSE)].find(isKept);
    const children = path.endsWith('/') ? childrenOf(path, own, packages).map(([child]) => child) : [];
    const folders = children.filter((child) => child.endsWith('/')).map((child) => redact(basename(child)));
    const isSet = folders.length >= 3 && folders.length >= 0.75 * children.length;
    parts.push({ path: redact(path), purpose, holds: isSet ? folders : [] });
  }
  // What a parent only sets the version of is no dependency.
  const declared = (path: string): string =>
    (texts.get(path) ?? '').replace(/<dependencyManagement>[^]*?<\/dependencyManagement>/, '');
  const needed = manifests
    .flatMap((path) => [...(readManifest(path, declared(path))?.values() ?? [])])
    .flatMap(({ name, dev, spec }) => (dev || /path|workspace|indirect/.test(spec) ? [] : redact(name)));
  const dependencies = [...new Set(needed)].sort();
  return {
    dependencies: dependencies.length > DEPENDENCIES ? [] : dependencies,
    introduction: describe(top, 360),
    design: pages
      .flatMap((page) => designNotes(page, textOf(page), 480))
      .filter(({ text }) => isKept(text))
      .filter(({ heading }, i, all) => !all.slice(0, i).some((other) => heading.startsWith(other.heading)))
      .slice(0, DESIGN_NOTES),
    parts: parts.sort((a, b) => (a.path < b.path ? -1 : 1)),
  };
}
