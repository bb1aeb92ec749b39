import { hash } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ContinuumError, describeError } from '../../../../shared/errors.ts';
import type { Core } from '../../base/core/core.ts';
import type { Repository } from '../../base/git/repository.ts';
import { runGit } from '../../base/git/run.ts';
import { withLock } from '../../base/store/lock.ts';
import { deviceId, readMeta, writeMeta } from '../../base/store/meta.ts';
import { listCheckouts } from '../../records/projects/checkouts.ts';
import { listProjects, type Project } from '../../records/projects/project.ts';
import { absolutePath, projectForNote } from '../../records/projects/resolve.ts';
import { readDocuments, type Document } from './read.ts';
import { revise } from './revise.ts';
import { isNotesPath, selectInRepository, selectNotes, type Selected } from './select.ts';

/** Raise it when the same files would be read otherwise. */
const READING = 3;

/** Without a repository, it is the project's notes. */
export interface Place {
  readonly project: Project;
  readonly repository?: Repository;
}

export async function selectAt(core: Core, { project, repository }: Place): Promise<Selected[]> {
  if (!repository) return selectNotes(core, project);
  return existsSync(join(repository.dir, '.git')) ? selectInRepository(core, project, repository) : [];
}

/** A record's own date, else that of its last commit. A revision that is not committed yet has its file's. */
async function dateOf({ repository }: Place, { adr, path, file }: Document, newest?: number): Promise<string> {
  if (adr?.date && newest === undefined) return adr.date;
  const args = ['log', '-1', '--format=%aI', '--', `:(literal)${path}`];
  const committed = repository ? (await runGit(repository, args, { allow: [128] })).trim() : '';
  if (Date.parse(committed) > (newest ?? -1)) return committed;
  return (statSync(file, { throwIfNoEntry: false })?.mtime ?? new Date()).toISOString();
}

async function isOnlyAbsent({ repository }: Place, path: string): Promise<boolean> {
  if (!repository) return !existsSync(path);
  if (existsSync(join(repository.dir, path))) return false;
  const args = ['log', '-1', '--format=', '--name-status', '--no-renames', '--', `:(literal)${path}`];
  return !(await runGit(repository, args, { allow: [128] })).trim().startsWith('D');
}

function stampOf({ store }: Core, selection: readonly Selected[]): string {
  const stats = selection.map(({ file, skipped }) => (skipped ? undefined : statSync(file, { throwIfNoEntry: false })));
  return hash(
    'sha256',
    JSON.stringify([READING, deviceId(store), selection, stats.map((stat) => stat && [stat.size, stat.ctimeMs])]),
  );
}

/** Reads the documents of a place if any of them changed. */
export async function indexDocuments(core: Core, place: Place, signal?: AbortSignal): Promise<void> {
  const { project, repository } = place;
  const key = `documents.${repository ? 'repository' : 'notes'}:${project.id}`;
  const selection = await selectAt(core, place);
  const stamp = stampOf(core, selection);
  if ((readMeta(core.store, key) ?? stampOf(core, [])) === stamp) return;
  const work = async (): Promise<void> => {
    const documents = readDocuments(project.name, selection);
    for (const { path, skipped } of documents.filter(
      ({ unreadable, adr }) => unreadable ?? adr?.standing === 'unknown',
    )) {
      core.notify({ type: 'message', level: 'warning', text: `Skipped ${path}: ${skipped}` });
    }
    const holds = (path: string): boolean => isNotesPath(path) === !repository;
    await revise(core, {
      project: project.id,
      documents,
      holds,
      dateOf: dateOf.bind(null, place),
      isOnlyAbsent: isOnlyAbsent.bind(null, place),
      signal,
    });
    writeMeta(core.store, key, stamp);
  };
  await withLock(core.paths.home, 'documents', work, { signal });
}

/** Clones of a project may be on different branches, so its files are read from the first one alone. */
export function isFirstClone(core: Core, place: Required<Place>): boolean {
  const first = listCheckouts(core).find(({ path, project }) => project?.id === place.project.id && existsSync(path));
  return first !== undefined && join(absolutePath(core, first.path), '/').startsWith(join(place.repository.dir, '/'));
}

export async function indexRepository(core: Core, place: Required<Place>, signal?: AbortSignal): Promise<void> {
  if (!isFirstClone(core, place)) return;
  try {
    await indexDocuments(core, place, signal);
  } catch (error) {
    // A manifest that cannot be read must not hold up the history.
    if (!(error instanceof ContinuumError) || error.code === 'store') throw error;
    core.notify({ type: 'message', level: 'warning', text: `${place.project.name}: ${describeError(error)}` });
  }
}

export async function indexNotes(core: Core, signal?: AbortSignal): Promise<void> {
  for (const { project, path } of core.config.read().documents.include) {
    if (isNotesPath(path)) projectForNote(core, project);
  }
  for (const project of listProjects(core.store)) await indexDocuments(core, { project }, signal);
}
