import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Core } from '../../base/core/core.ts';
import { appendEvent, erasePayloads, eventsOf, type EventDraft } from '../../base/log/events.ts';
import { eventsAfter, eventsOfType } from '../../base/log/read.ts';
import { refreshSubjects } from '../../base/log/rebuild.ts';
import { listMeta, writeMeta } from '../../base/store/meta.ts';
import { NO_COMMIT } from '../../records/commits/commit.ts';
import { hasCommit } from '../../records/commits/read.ts';
import { OUTLINES } from '../../records/gate/forgotten.ts';
import { makePurgeDue } from '../../records/memories/erase.ts';
import { readMemory } from '../../records/memories/read.ts';
import { deleteCheckout, foldersEverRead, listCheckouts, readEnds } from '../../records/projects/checkouts.ts';
import { sameName } from '../../records/projects/naming.ts';
import {
  everyProject,
  idsOfProject,
  namesOfProject,
  nextProjectId,
  readProject,
} from '../../records/projects/project.ts';
import { looksLikePath, projectAt } from '../../records/projects/resolve.ts';

type Marker = Pick<EventDraft, 'type' | 'payload'>;

/** By a subject's prefix, the event that accounts for its erasure, in a form that the first release acts on if it can. */
const MARKERS: Readonly<Record<string, Marker>> = {
  p: { type: 'project.forgotten', payload: {} },
  m: { type: 'memory.forgotten', payload: {} },
  c: { type: 'commit.scrubbed', payload: NO_COMMIT },
  j: { type: 'journal.forgotten', payload: {} },
  rv: { type: 'review.decided', payload: { accept: false } },
};
const OTHER: Marker = { type: 'subject.erased', payload: {} };

/** The folders that a project is tracked in, and those that it was read from before. */
export function foldersOf(core: Core, id: string): { tracked: string[]; all: string[] } {
  const { store } = core;
  const checkouts = listCheckouts(core);
  const tracked = checkouts.filter(({ project }) => project?.id === id).map(({ path }) => path);
  const former = foldersEverRead(store).filter(
    (path) =>
      !checkouts.some((checkout) => checkout.path === path) &&
      readEnds(store, path)
        .flat()
        .some((tip) => hasCommit(store, id, tip)),
  );
  return { tracked, all: [...tracked, ...former] };
}

export const snapshotsIn = (folders: readonly string[]): string[] =>
  folders.map((folder) => join(folder, 'CONTINUUM.md')).filter((file) => existsSync(file));

/** Otherwise the next indexing would read it all again. */
function dropFromSettings(core: Core, id: string, tracked: readonly string[]): void {
  const { store, config } = core;
  const ids = idsOfProject(store, id);
  const others = everyProject(store).filter((other) => !ids.includes(other.id));
  const names = ids
    .flatMap((each) => namesOfProject(store, each))
    .filter((name) => !others.some((other) => sameName(other.name, name)));
  const isIt = (entry: string): boolean =>
    ids.includes(entry) ||
    names.some((name) => sameName(name, entry)) ||
    (looksLikePath(entry) && projectAt(core, entry)?.id === id);
  const { projects, documents, forge, teams, sync } = config.read();
  const settings: Record<string, [unknown, unknown]> = {
    projects: [projects, projects.filter(({ path }) => !tracked.includes(path))],
    'documents.include': [documents.include, documents.include.filter(({ project }) => !isIt(project))],
    'documents.exclude': [documents.exclude, documents.exclude.filter(({ project }) => !isIt(project))],
    'forge.repositories': [forge.repositories, forge.repositories.filter(({ project }) => !isIt(project))],
    teams: [teams, teams.map((team) => ({ ...team, projects: team.projects.filter((entry) => !isIt(entry)) }))],
    // It stays out of sync if it is ever tracked again.
    'sync.exclude': [sync.exclude, sync.exclude.map((entry) => (isIt(entry) ? nextProjectId(id) : entry))],
  };
  const changes = Object.entries(settings).filter(
    ([, [before, after]]) => JSON.stringify(before) !== JSON.stringify(after),
  );
  if (changes.length > 0) config.save(Object.fromEntries(changes.map(([key, [, after]]) => [key, after])));
}

function eraseSubjects(core: Core, ids: readonly string[]): void {
  const { store } = core;
  const events = eventsAfter(store, 0).filter(({ project, subject }) => ids.includes(project) && subject !== OUTLINES);
  // The project's own marker goes first, so that a computer which gets half of them knows what they are.
  const subjects = new Map([
    ...ids.map((id) => [id, id] as const),
    ...events.map(({ subject, project }) => [subject, project] as const),
  ]);
  // A memory that came from another project left its edits behind there.
  for (const { subject, project } of eventsOfType(store, 'memory.moved'))
    if (ids.includes(readMemory(store, subject)?.project ?? '')) subjects.set(subject, project);
  const changed = new Set<string>();
  for (const [subject, project] of subjects) {
    const marker = MARKERS[subject.split('_', 1)[0] ?? ''] ?? OTHER;
    const all = eventsOf(store, subject);
    const rest = all.filter(({ type, payload }) => type !== marker.type || payload !== JSON.stringify(marker.payload));
    if (rest.length === all.length) appendEvent(store, core.now(), { ...marker, subject, project });
    else if (rest.every(({ payload }) => payload === null)) continue;
    erasePayloads(store, rest);
    changed.add(subject);
  }
  refreshSubjects(core, changed);
  if (changed.size > 0) makePurgeDue(store);
}

/** Erases all that is recorded under a project, and stops tracking it. Doing it again erases what has arrived since. */
export function forgetProject(core: Core, id: string): void {
  const { store, wiring } = core;
  const { tracked, all: folders } = foldersOf(core, id);
  dropFromSettings(core, id, tracked);
  store.write(() => {
    const name = readProject(store, id)?.name ?? id;
    const ids = idsOfProject(store, id);
    eraseSubjects(core, ids);
    for (const each of ids) for (const erase of wiring.projectErasers) erase(store, { id: each, name, folders });
    for (const path of folders) deleteCheckout(core, path);
    for (const [key] of listMeta(store)) {
      if (ids.some((each) => key.includes(each)) || folders.some((path) => key.endsWith(`.${path}`)))
        writeMeta(store, key, null);
    }
  });
}
