import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, join, posix, relative, sep } from 'node:path';
import type { DocumentInfo } from '../../../../shared/contract/sources.ts';
import { describeError } from '../../../../shared/errors.ts';
import { expandHome } from '../../../system/paths.ts';
import { readUserFile } from '../../base/config/user-file.ts';
import type { Core } from '../../base/core/core.ts';
import type { Repository } from '../../base/git/repository.ts';
import { runGit } from '../../base/git/run.ts';
import { ignoreGlobs, ignoreGlobsIn, ignoreMatcher } from '../../records/projects/ignore.ts';
import { sameName } from '../../records/projects/naming.ts';
import type { Project } from '../../records/projects/project.ts';
import { isOwnFile } from '../../text/echo.ts';
import { listingMatcher } from '../../text/globs.ts';

import { isRuleFile } from '../../text/rule-files.ts';
import { isAmongAdrs, isIndex, isTemplate } from './adr-paths.ts';
import { MANIFEST, parseManifest, type Listing, type Manifest } from './manifest.ts';
import { IS_WORK_QUEUE, isNamedAsWorkQueue } from './work-queue.ts';

/** A document that something asks for. */
export interface Selected extends Pick<DocumentInfo, 'path' | 'via' | 'skipped'> {
  /** Where it is on disk. */
  readonly file: string;
  /** Absent is all of them; `purpose` is those of a README that say what the project is and how it is built. */
  readonly sections?: readonly string[] | 'purpose';
  /** It could not be looked at, so what was read from it before still stands. */
  readonly unreadable?: boolean;
}

const ENDINGS = ['md', 'mdx', 'markdown', 'rst', 'txt', 'adoc', 'asciidoc'];
/** Documents that cannot be read. They are looked for only to say so. */
const OTHER_ENDINGS = ['doc', 'docx', 'odt', 'org', 'pdf', 'rtf'];
const TEXT = new RegExp(`\\.(?:${ENDINGS.join('|')})$|(?:^|/)[A-Z]+$`, 'i');
const README = /^readme(?:\.\w+)?$/i;
const NOT_OURS = /(?:^|\/)(?:node_modules|vendor|third[-_]party|tests?|testdata|fixtures|examples?|templates?)\//i;
const EVALUATION =
  /(?:^|\/)(?:\.continuum|(?:memory|continuum)[-_.](?:tests?|evals?)\b|(?:evals?|evaluations?)(?:[-_](?:sets?|questions|cases|results|answers|data))?(?:\/|\.\w+$))|\.evals?\.\w+$/i;
const MAX_NOTES = 5_000;

const slashed = (path: string): string => path.replaceAll(sep, '/');

function refusals(globs: readonly string[]): (path: string) => string | undefined {
  const ignored = ignoreMatcher(globs);
  return (path) => {
    if (isOwnFile(path)) return 'Continuum wrote it or is tested by it.';
    if (EVALUATION.test(path)) return 'It is a memory test or an evaluation file.';
    if (isNamedAsWorkQueue(path)) return IS_WORK_QUEUE;
    if (isAmongAdrs(path) && isTemplate(path)) return 'It is the blank form for decision records.';
    if (ignored(path)) return 'The "ignore" setting covers it.';
    return TEXT.test(path) ? undefined : 'It is not Markdown, reStructuredText, AsciiDoc or plain text.';
  };
}

/** A repository's files are not the user's word, so neither a manifest nor a symlink may lead outside it. */
function screen(root: string, path: string, refusal: (path: string) => string | undefined): string | undefined {
  if (path.startsWith('../')) return 'It is outside the repository.';
  const refused = refusal(path);
  if (refused || !existsSync(join(root, path))) return refused ?? 'There is no such file.';
  const real = slashed(relative(realpathSync(root), realpathSync(join(root, path))));
  return /^(?:\.\.|\.git)\//.test(real) || isAbsolute(real) ? 'It links to a file outside its folder.' : refusal(real);
}

export function isNotesPath(path: string): boolean {
  return isAbsolute(path) || path.startsWith('~');
}

function settingsFor(core: Core, { id, name }: Project, notes: boolean): Manifest {
  const { include, exclude } = core.config.read().documents;
  const own = <T extends { project: string; path: string }>(entries: readonly T[]): T[] =>
    entries
      .filter(({ project, path }) => (project === id || sameName(project, name)) && isNotesPath(path) === notes)
      .map((entry) => ({ ...entry, path: slashed(expandHome(entry.path, core.paths.user)) }));
  return { include: own(include), exclude: own(exclude).map(({ path }) => path) };
}

/** What the user added from inside an excluded folder is read all the same. */
function without(selected: Iterable<Selected>, patterns: readonly string[], added: readonly Listing[]): Selected[] {
  const excluded = patterns.map(listingMatcher).map((covers) => {
    const exceptions = added.filter(({ path }) => covers(path)).map(({ path }) => listingMatcher(path));
    return (path: string) => covers(path) && !exceptions.some((matches) => matches(path));
  });
  return [...selected].filter(({ path }) => !excluded.some((matches) => matches(path)));
}

function readManifest(root: string, refusal: (path: string) => string | undefined): Manifest {
  return parseManifest(screen(root, MANIFEST, refusal) ? '' : readUserFile(join(root, MANIFEST)));
}

/** Why a file among decision records is not read unless it is asked for. */
function whyNoRecord(path: string): string | undefined {
  if (NOT_OURS.test(path)) return 'It is among tests, examples, templates or the code of others.';
  if (isIndex(path)) return 'It is the index of the decision records.';
  return /^\D*\.txt$/i.test(posix.basename(path)) ? 'It is a text file without a number.' : undefined;
}

/** The documents of a work tree: the defaults, those of its manifest, and those that the user added. */
export async function selectInRepository(core: Core, project: Project, repository: Repository): Promise<Selected[]> {
  const root = repository.dir;
  const pathspecs = [...[...ENDINGS, ...OTHER_ENDINGS].map((ending) => `:(icase)*.${ending}`), ':(icase)README'];
  const listing = await runGit(repository, ['ls-files', '-zco', '--exclude-standard', '--', ...pathspecs]);
  const files = listing.split('\0').filter((path) => path && path !== MANIFEST);
  const refusal = refusals(ignoreGlobs(core, project.id));
  const selected = new Map<string, Selected>();
  const select = (path: string, via: Selected['via'], sections?: Selected['sections']): void => {
    const before = selected.get(path);
    const earlier = before && before.via !== 'default' ? before.sections : [];
    const merged = Array.isArray(sections) ? earlier && [...earlier, ...sections] : sections;
    selected.set(path, { path, via, file: join(root, path), sections: merged, skipped: screen(root, path, refusal) });
  };
  const present = (path: string): boolean => existsSync(join(root, path));
  const follow = ({ path: given, sections }: Listing, via: Selected['via']): void => {
    const pattern = posix.normalize(given);
    const matches = files.filter(listingMatcher(pattern)).filter(present);
    // A file that git ignores may still be named, and a name that matches nothing is worth reporting.
    for (const path of matches.length > 0 ? matches : [pattern]) select(path, via, sections);
  };

  for (const path of core.config.read().documents.defaults ? files : []) {
    if (!(README.test(path) || isAmongAdrs(path)) || !present(path)) continue;
    const skipped = README.test(path) ? undefined : whyNoRecord(path);
    if (skipped) selected.set(path, { path, via: 'default', file: join(root, path), skipped });
    else select(path, 'default', README.test(path) ? 'purpose' : undefined);
  }
  const [listed, added] = [readManifest(root, refusal), settingsFor(core, project, false)];
  for (const entry of listed.include) follow(entry, 'manifest');
  for (const entry of added.include) follow(entry, 'added');
  return without(selected.values(), [...listed.exclude, ...added.exclude], added.include);
}

function walk(folder: string, found: string[] = []): string[] {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
    if (entry.isDirectory()) walk(join(folder, entry.name), found);
    else if (entry.name.includes('.') && TEXT.test(entry.name)) found.push(join(folder, entry.name));
    if (found.length > MAX_NOTES) throw new Error(`It holds over ${MAX_NOTES} documents. Add a smaller folder.`);
  }
  return found;
}

/** The user's own notes for a project. Their paths are absolute. */
export function selectNotes(core: Core, project: Project): Selected[] {
  const { include, exclude } = settingsFor(core, project, true);
  const selected = include.flatMap(({ path, sections }): Selected[] => {
    try {
      const isFolder = statSync(path).isDirectory();
      const root = isFolder ? path : posix.dirname(path);
      const refusal = refusals(ignoreGlobsIn(core, [root]));
      return (isFolder ? walk(path) : [path]).map((file) => {
        const skipped = screen(root, slashed(relative(root, file)), refusal);
        return { path: slashed(file), file, via: 'notes', sections, skipped };
      });
    } catch (error) {
      // A whole folder that is gone may be on a disk that is not mounted. A single file was deleted.
      const unreadable = existsSync(path) || !TEXT.test(posix.extname(path)) || !existsSync(posix.dirname(path));
      const skipped = existsSync(path) ? describeError(error) : 'There is no such file.';
      return [{ path, file: path, via: 'notes', skipped, unreadable }];
    }
  });
  return without(new Map(selected.map((entry) => [entry.path, entry])).values(), exclude, include);
}

/** Whether a file is read as passages: it is the project's own prose, and neither a document nor kept from being one. */
export async function otherProse(
  core: Core,
  project: Project,
  repository: Repository,
): Promise<(path: string) => boolean> {
  if (!core.config.read().documents.defaults) return () => false;
  const refusal = refusals(ignoreGlobs(core, project.id));
  const documents = new Set((await selectInRepository(core, project, repository)).map(({ path }) => path));
  const excluded = [...readManifest(repository.dir, refusal).exclude, ...settingsFor(core, project, false).exclude].map(
    listingMatcher,
  );
  return (path) =>
    !documents.has(path) &&
    !NOT_OURS.test(path) &&
    !excluded.some((covers) => covers(path)) &&
    (isRuleFile(path) || !refusal(path));
}
