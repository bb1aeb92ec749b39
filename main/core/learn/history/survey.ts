import { crc32 } from 'node:zlib';
import { VERSION } from '../../../../shared/version.ts';
import type { Core } from '../../base/core/core.ts';
import { readHead } from '../../base/git/head.ts';
import type { Repository } from '../../base/git/repository.ts';

import { changedFiles, hasObject, readTexts, type TreeFile } from '../../base/git/tree.ts';
import { technologiesOfFile } from '../../records/commits/technologies.ts';
import type { OpenCheckout } from '../../records/projects/checkouts.ts';
import { ignoreGlobs } from '../../records/projects/ignore.ts';
import { pathKey, readSurvey, saveSurvey, type Survey } from '../../records/projects/survey.ts';
import { fileRole } from '../../text/file-roles.ts';
import { mayImport, technologiesImported } from '../../text/imports.ts';
import { endingOf, isAmbiguous, isAttributesFile, languageByContent, NO_LANGUAGE } from '../../text/languages.ts';
import { technologiesOfPath, technologyOfDependency } from '../../text/technologies.ts';
import { isManifest, readManifest } from '../extract/manifests/manifest.ts';
import { readForeign } from '../extract/technologies.ts';

type Findings = { readonly witnesses: Record<string, string>; readonly languages: Record<string, string> };

/** Adds what the contents of some files show. */
async function readContents(
  repository: Repository,
  files: readonly TreeFile[],
  into: Findings,
  signal?: AbortSignal,
): Promise<void> {
  const telling = files.filter(({ path }) => isManifest(path) || isAmbiguous(path) || mayImport(path));
  const blobs = new Map(telling.map(({ path, blob = '' }) => [path, blob]));
  for await (const { path, text } of readTexts(repository, telling, signal)) {
    const language = languageByContent(path, text);
    if (language !== undefined) into.languages[pathKey(path)] = language;
    const declared = [...(readManifest(path, text)?.keys() ?? [])].flatMap(
      (name) => technologyOfDependency(name) ?? [],
    );
    for (const tag of [...declared, ...technologiesImported(path, text)]) into.witnesses[tag] = blobs.get(path) ?? '';
  }
}

/** A header or an `.m` file that shows no language is in the one that most of its kind are. */
function settleEndings(files: readonly TreeFile[], { languages }: Findings): Survey['endings'] {
  const tags = files.flatMap(({ path }) => technologiesOfFile({ path, language: languages[pathKey(path)] }));
  const groups = Map.groupBy(tags, (tag) => tag);
  const most = (...candidates: string[]): string | undefined =>
    candidates
      .filter((tag) => groups.has(tag))
      .sort((a, b) => (groups.get(b)?.length ?? 0) - (groups.get(a)?.length ?? 0))[0];
  const settled = { h: most('c', 'c++', 'objective-c') ?? 'c', m: most('objective-c', 'matlab') };
  const present = new Set(files.map(({ path }) => endingOf(path)));
  return Object.fromEntries(
    Object.entries(settled).flatMap(([ending, tag]) => (tag && present.has(ending) ? [[ending, tag]] : [])),
  );
}

/** Adds what the names of some files show. */
function noteFiles(files: readonly TreeFile[], into: Findings, endings: Survey['endings']): void {
  for (const { path, blob = '' } of files) {
    const language = into.languages[pathKey(path)] ?? endings[endingOf(path)];
    for (const tag of technologiesOfFile({ path, language })) into.witnesses[tag] = blob;
  }
}

/** The last survey with some changed files, unless they may alter what is said of the others. */
async function amend(
  repository: Repository,
  last: Survey,
  changed: readonly TreeFile[],
  signal?: AbortSignal,
): Promise<Survey | undefined> {
  const isForeign = await readForeign(repository, signal);
  const hasEndings = Object.keys(last.endings).length > 0;
  // The endings follow the numbers of files in the languages that they may be.
  const isPlain = ({ path, blob, before }: TreeFile): boolean =>
    !isAttributesFile(path) &&
    !isForeign(path) &&
    (Boolean(blob && before) || !(hasEndings || ['h', 'm'].includes(endingOf(path))));
  if (!changed.every(isPlain)) return undefined;
  const replaced = new Set(changed.map(({ before }) => before));
  const witnesses = Object.fromEntries(Object.entries(last.witnesses).filter(([, blob]) => !replaced.has(blob)));
  const own = changed.filter(({ path, blob }) => blob && fileRole(path) !== 'generated');
  const languages: Findings['languages'] = {};
  await readContents(repository, own, { witnesses, languages }, signal);
  noteFiles(own, { witnesses, languages }, last.endings);
  const isSame = changed.every(({ path }) => languages[pathKey(path)] === last.languages[pathKey(path)]);
  return isSame && Object.keys(last.witnesses).every((tag) => tag in witnesses) ? { ...last, witnesses } : undefined;
}

async function survey(
  core: Core,
  { project, repository }: OpenCheckout,
  { head, rules }: Pick<Survey, 'head' | 'rules'>,
  last: Survey | undefined,
  signal?: AbortSignal,
): Promise<Survey> {
  const ignore = ignoreGlobs(core, project.id);
  const since = last && (await hasObject(repository, last.head)) ? last.head : undefined;
  const moved = since ? await changedFiles(repository, since, head, ignore) : undefined;
  const amended = last && moved && (await amend(repository, last, moved, signal));
  if (amended) return { ...amended, head };
  const tree = (await changedFiles(repository, undefined, head, ignore)).filter(
    ({ path, blob }) => blob && fileRole(path) !== 'generated',
  );
  const isForeign = await readForeign(repository, signal);
  const { own = [], foreign = [] } = Object.groupBy(tree, ({ path }) => (isForeign(path) ? 'foreign' : 'own'));
  const changed = moved && new Set(moved.map(({ path }) => path));
  const isNew = ({ path }: TreeFile): boolean => !changed || changed.has(path);
  const known = own.filter((file) => !isNew(file));
  const [blobs, keys] = [new Set(known.map(({ blob }) => blob)), new Set(known.map(({ path }) => pathKey(path)))];
  const startsAfresh = !changed || [...changed].some(isAttributesFile);
  const kept = (
    entries: Survey['witnesses'] = {},
    holds: (entry: [string, string]) => boolean,
  ): Record<string, string> => Object.fromEntries(startsAfresh ? [] : Object.entries(entries).filter(holds));
  const found: Findings = {
    witnesses: kept(last?.witnesses, ([, blob]) => blobs.has(blob)),
    languages: kept(last?.languages, ([key]) => keys.has(key)),
  };
  await readContents(repository, startsAfresh ? own : own.filter(isNew), found, signal);
  const endings = settleEndings(own, found);
  noteFiles(own, found, endings);
  // The files that did not change are read again only when a technology has lost its witness.
  if (!startsAfresh && Object.keys(last?.witnesses ?? {}).some((tag) => !(tag in found.witnesses)))
    await readContents(repository, known, found, signal);
  const misread = foreign.filter(
    ({ path }) => technologiesOfPath(path).length > 0 || isAmbiguous(path) || isManifest(path),
  );
  for (const { path } of misread) found.languages[pathKey(path)] = NO_LANGUAGE;
  const hasExceptions = Object.keys(found.languages).length + Object.keys(endings).length > 0;
  const attributes = tree.filter(({ path }) => isAttributesFile(path));
  const revision = hasExceptions ? crc32(JSON.stringify([attributes, endings])).toString(36) : '';
  return { head, rules, ...found, endings, revision };
}

/** Notes which technologies HEAD has, reading only the files that changed since the last time. */
export async function surveyHead(core: Core, checkout: OpenCheckout, signal?: AbortSignal): Promise<void> {
  const { project, repository } = checkout;
  const { head } = await readHead(repository);
  const rules = crc32([VERSION, ...ignoreGlobs(core, project.id)].join('\n'));
  const saved = readSurvey(core.store, project.id);
  const last = saved?.rules === rules ? saved : undefined;
  if (!head || head === last?.head) return;
  try {
    saveSurvey(core.store, project.id, await survey(core, checkout, { head, rules }, last, signal));
  } catch (error) {
    if (!repository.partial || signal?.aborted) throw error;
  }
}
