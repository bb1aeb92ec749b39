import type { erasingOperations, Erasure } from '../../../../shared/contract/erasing.ts';
import type { Output } from '../../../../shared/contract/index.ts';
import { describeError } from '../../../../shared/errors.ts';
import type { Core } from '../../base/core/core.ts';
import type { Handlers } from '../../base/core/handlers.ts';
import { eventsOf } from '../../base/log/events.ts';
import { countDevices, eventsAfter } from '../../base/log/read.ts';
import { explainStoreError } from '../../base/store/errors.ts';
import { withLock } from '../../base/store/lock.ts';
import { journalEntries, requireEntry } from '../../learn/journal/read.ts';
import { forgetConversation, requireConversation } from '../../manage/forget/conversation.ts';
import { filesHolding } from '../../manage/forget/copies.ts';
import { forgetEntry } from '../../manage/forget/entry.ts';
import { forgetMemory } from '../../manage/forget/forget.ts';
import { foldersOf, forgetProject, snapshotsIn } from '../../manage/forget/project.ts';
import { purgeErasedBytes } from '../../manage/forget/purge.ts';
import { listed, rehearse } from '../../manage/forget/rehearse.ts';
import { eraseIgnored, eraseIgnoredPassages } from '../../manage/forget/sweep.ts';
import { remotesHolding } from '../../manage/sync/holders.ts';
import { countCommits } from '../../records/commits/read.ts';
import { openItems } from '../../records/gate/items.ts';
import { readOwn } from '../../records/memories/own.ts';
import { present } from '../../records/memories/present.ts';
import { countMemories } from '../../records/memories/query.ts';
import { requireMemory } from '../../records/memories/read.ts';
import { ignoreProblems } from '../../records/projects/ignore.ts';
import { idsOfProject } from '../../records/projects/project.ts';
import { requireProject } from '../../records/projects/resolve.ts';

/** The words are erased by now, so a purge that must wait is a copy to name, not a failure. */
function purge({ store, paths }: Core): string[] {
  try {
    return purgeErasedBytes(store) ? [] : [`${paths.database}, until other processes stop reading it`];
  } catch (error) {
    return [`${paths.database}, until it can be rewritten. ${describeError(explainStoreError(error, paths.database))}`];
  }
}

/** Paths and remotes are the owner's business. */
function copiesOf(core: Core, subjects: readonly string[], projects: readonly string[]): string[] {
  if (core.caller?.projects || subjects.length === 0) return [];
  const folders = projects.flatMap((project) => foldersOf(core, project).all);
  return [...remotesHolding(core, subjects), ...filesHolding(core, subjects), ...snapshotsIn(folders)];
}

function preview(core: Core, erase: () => void): Erasure {
  const { subjects, ...erasure } = rehearse(core, erase);
  const projects = new Set(subjects.flatMap((id) => readOwn(core.store, id)?.project ?? []));
  return { ...erasure, copies: copiesOf(core, subjects, [...projects]) };
}

function previewProject(core: Core, name: string): Output<'forgetProject'> {
  const { store } = core;
  const project = requireProject(core, name);
  const ids = idsOfProject(store, project.id);
  const filter = { projects: [project.id] };
  const subjects = new Set(
    eventsAfter(store, 0).flatMap((event) => (ids.includes(event.project) ? event.subject : [])),
  );
  const copies = copiesOf(core, [...subjects], [project.id]);
  return {
    name: project.name,
    folders: foldersOf(core, project.id).tracked,
    memories: listed([], countMemories(store, filter)),
    shortened: listed([]),
    commits: countCommits(store, project.id),
    reviewItems: openItems(store).filter((item) => item.project === project.id).length,
    journalEntries: journalEntries(store, { projects: ids, limit: 0 }).length,
    copies: [...copies, ...earlierReleases(core)],
  };
}

/** The first release erases a memory when it is told to, but knows no way to erase these. */
const earlierReleases = ({ store }: Core): string[] =>
  countDevices(store) > 1
    ? ['the journal and the names of projects on a computer with an earlier Continuum, until it is upgraded']
    : [];

export const handlers: Handlers<typeof erasingOperations> = {
  forgetPreview(core, { id }) {
    const memory = requireMemory(core, id);
    const isPart = memory.id !== id && !readOwn(core.store, id)?.primary && memory.primary;
    return { ...preview(core, () => forgetMemory(core, memory)), partOf: isPart ? memory.id : undefined };
  },
  forget(core, { id }) {
    const memory = requireMemory(core, id);
    const last = present(core.store, memory);
    const erased = preview(core, () => forgetMemory(core, memory));
    forgetMemory(core, memory);
    return { ...last, erased, copies: [...purge(core), ...erased.copies] };
  },
  forgetEntry(core, { id }) {
    const entry = requireEntry(core, id);
    const copies = [...copiesOf(core, [id], []), ...earlierReleases(core)];
    forgetEntry(core, id, eventsOf(core.store, id)[0]?.project ?? '');
    return { ...entry, copies: [...purge(core), ...copies] };
  },
  forgetConversationPreview(core, { id }) {
    const kept = requireConversation(core, id);
    return preview(core, () => kept.forEach((each) => forgetConversation(core, each)));
  },
  forgetConversation(core, { id }) {
    const kept = requireConversation(core, id);
    const erase = (): void => kept.forEach((each) => forgetConversation(core, each));
    const erased = preview(core, erase);
    erase();
    return { ...erased, copies: [...purge(core), ...erased.copies, "the AI tool's own transcript"] };
  },
  forgetProjectPreview: (core, { project }) => previewProject(core, project),
  // Indexing must not add to it meanwhile.
  forgetProject: (core, { project }) =>
    withLock(core.paths.home, 'ingest', async () => {
      const erased = previewProject(core, project);
      await (await import('../../learn/forge/handlers.ts')).switchOff(core, requireProject(core, project));
      forgetProject(core, requireProject(core, project).id);
      core.notify({ type: 'changed' });
      return { ...erased, copies: [...purge(core), ...erased.copies] };
    }),
  ignorePreview(core, { ignore }) {
    const settings = { ...core.config.read(), ignore };
    const then: Core = { ...core, config: { ...core.config, read: () => settings } };
    const known = ignoreProblems(core);
    const problems = ignoreProblems(then).filter((problem) => !known.includes(problem));
    const erasure = preview(core, () => eraseIgnored(then, eventsAfter(core.store, 0)) + eraseIgnoredPassages(then));
    return { ...erasure, problems };
  },
};
