import { existsSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import type { Input, Output } from '../../../../shared/contract/index.ts';
import type { DocumentInfo } from '../../../../shared/contract/sources.ts';
import { ContinuumError } from '../../../../shared/errors.ts';
import type { Core } from '../../base/core/core.ts';
import { listCheckouts, repositoryOf } from '../../records/projects/checkouts.ts';
import { sameName } from '../../records/projects/naming.ts';
import { listProjects } from '../../records/projects/project.ts';
import {
  absolutePath,
  findProject,
  projectAt,
  projectForNote,
  requireProject,
} from '../../records/projects/resolve.ts';
import { openCheckout } from '../identity/identify.ts';
import { listingMatcher } from '../../text/globs.ts';
import { indexDocuments, selectAt, type Place } from './index-documents.ts';
import { readDocuments } from './read.ts';
import { documentMemories } from './revise.ts';

/** The project of notes that were given no other. */
const NOTES = 'notes';

interface Target {
  readonly place: Place;
  /** As the settings have it. */
  readonly path: string;
}

async function describe(core: Core, place: Place): Promise<DocumentInfo[]> {
  const documents = readDocuments(place.project.name, await selectAt(core, place));
  const memories = documents.length > 0 ? documentMemories(core.store, place.project.id) : undefined;
  return documents.map(({ path, via, adr, skipped }) => ({
    project: place.project.name,
    path,
    via,
    memories: memories?.get(path)?.filter(({ status }) => status === 'active').length ?? 0,
    status: adr?.standing,
    skipped,
  }));
}

/** A path is tried in the current folder first, then in the named project's repository. */
async function locate(core: Core, { path, project: named }: Input<'docsRemove'>): Promise<Target> {
  for (const checkout of listCheckouts(core)) if (!checkout.project) await openCheckout(core, checkout).catch(() => {});
  const absolute = absolutePath(core, path);
  const owner = named ? findProject(core, named) : projectAt(core, absolute);
  const repository = owner && (await repositoryOf(core, owner.id));
  if (owner && repository) {
    const inside = (file: string): string | undefined => {
      const within = relative(repository.dir, file).replaceAll(sep, '/') || '.';
      return within.startsWith('..') || isAbsolute(within) ? undefined : within;
    };
    const inRepository = resolve(repository.dir, path);
    const fallsBack = !path.startsWith('~') && (existsSync(inRepository) || !existsSync(absolute));
    const within = inside(absolute) ?? (fallsBack ? inside(inRepository) : undefined);
    if (within) return { place: { project: owner, repository }, path: within };
  }
  const notes = absolute.replaceAll(sep, '/');
  const added = core.config.read().documents.include.find((entry) => listingMatcher(entry.path)(notes));
  if (!added && !existsSync(absolute)) {
    const remedy = 'Give a file or a folder, or a glob inside a tracked repository.';
    throw new ContinuumError('not-found', `There is nothing at ${absolute}.`, remedy);
  }
  return { place: { project: projectForNote(core, named ?? added?.project ?? NOTES) }, path: notes };
}

async function matching(core: Core, { place, path }: Target): Promise<DocumentInfo[]> {
  const matches = listingMatcher(path);
  return (await describe(core, place)).filter((document) => matches(document.path));
}

/** The settings without what they said of a path, or of anything in it. */
function settingsWithout(core: Core, { place, path }: Target): Record<'include' | 'exclude', object[]> {
  const { include, exclude } = core.config.read().documents;
  const other = (entry: { project: string; path: string }): boolean =>
    !sameName(entry.project, place.project.name) || !listingMatcher(path)(entry.path);
  return { include: include.filter(other), exclude: exclude.filter(other) };
}

function save(core: Core, { include, exclude }: Record<'include' | 'exclude', readonly object[]>): void {
  core.config.save({ 'documents.include': include, 'documents.exclude': exclude });
}

export async function listDocuments(core: Core, { project: named }: Input<'docs'>): Promise<Output<'docs'>> {
  const documents: DocumentInfo[] = [];
  for (const project of named ? [requireProject(core, named)] : listProjects(core.store)) {
    const repository = await repositoryOf(core, project.id);
    if (repository) documents.push(...(await describe(core, { project, repository })));
    documents.push(...(await describe(core, { project })));
  }
  return { documents };
}

export async function addDocuments(core: Core, input: Input<'docsAdd'>): Promise<Output<'docsAdd'>> {
  const target = await locate(core, input);
  const before = core.config.read().documents;
  const { include, exclude } = settingsWithout(core, target);
  const sections = input.sections?.length ? input.sections : undefined;
  save(core, { include: [...include, { project: target.place.project.name, path: target.path, sections }], exclude });
  const found = await matching(core, target);
  // An empty folder of notes may fill later, and a record's status may change.
  if (found.length > 0 && found.every(({ skipped, status }) => skipped && !status)) {
    save(core, before);
    throw new ContinuumError('invalid-input', `${target.path} was not added. ${found[0]?.skipped}`);
  }
  await indexDocuments(core, target.place);
  return { documents: await matching(core, target) };
}

export async function removeDocuments(core: Core, input: Input<'docsRemove'>): Promise<Output<'docsRemove'>> {
  const target = await locate(core, input);
  const documents = await matching(core, target);
  const { include, exclude } = settingsWithout(core, target);
  if (documents.length === 0 && include.length === core.config.read().documents.include.length) {
    throw new ContinuumError('not-found', `${target.path} is not being read.`, '"continuum docs list" shows what is.');
  }
  save(core, { include, exclude });
  // The defaults, the manifest or a wider entry may still ask for it.
  if ((await matching(core, target)).length > 0) {
    save(core, { include, exclude: [...exclude, { project: target.place.project.name, path: target.path }] });
  }
  await indexDocuments(core, target.place);
  return { documents };
}
