import type { memoryOperations } from '../../../../shared/contract/memories.ts';
import { ContinuumError } from '../../../../shared/errors.ts';
import { isEntryId } from '../../../../shared/memory.ts';
import { presentDetail } from '../../answer/evidence/detail.ts';
import { entryAsMemory, entryDetail } from '../../answer/evidence/journal.ts';
import { placeOfNote } from '../../answer/why/notes.ts';
import type { Handlers } from '../../base/core/handlers.ts';
import { requireEntry } from '../../learn/journal/read.ts';
import { addNote } from '../../learn/notes/add.ts';
import { teamsSharing } from '../../manage/projects/chosen.ts';
import { requireSafe } from '../../records/gate/safety.ts';
import { isTurn } from '../../records/memories/conversations.ts';
import { matterOf } from '../../records/search/matter.ts';
import { present, unchecked } from '../../records/memories/present.ts';
import { selectMemories } from '../../records/memories/query.ts';
import { requireMemory } from '../../records/memories/read.ts';
import type { MemoryPatch } from '../../records/memories/state.ts';
import { reaches } from '../../records/memories/visibility.ts';
import { changeMemory, recordMemoryEvent } from '../../records/memories/write.ts';
import { projectScope, requireProject } from '../../records/projects/resolve.ts';
import { redact } from '../../text/redact.ts';

export const handlers: Handlers<typeof memoryOperations> = {
  list(core, { project, commit, status, kind, noise, limit, checked }) {
    const filter = {
      projects: projectScope(core, project),
      status,
      kind,
      noise: noise ?? false,
      commit: commit?.toLowerCase(),
    };
    const memories = selectMemories(core.store, filter, { limit });
    return {
      memories: memories
        .map((memory) => present(core.store, memory))
        .map((memory) => (checked ? memory : unchecked(memory))),
    };
  },

  async show(core, { id, change }) {
    if (isEntryId(id)) return entryDetail(requireEntry(core, id));
    const memory = requireMemory(core, id);
    const own = presentDetail(core.store, memory);
    const detail = isTurn(memory) ? { ...own, message: matterOf(core.store, memory, Infinity).memory.text } : own;
    return change
      ? { ...detail, ...(await (await import('../../answer/evidence/change.ts')).readChange(core, memory)) }
      : detail;
  },

  async add(core, note) {
    const memory = addNote(
      core,
      note,
      note.file ? await placeOfNote(core, note.project, note.file, note.unsaved) : undefined,
    );
    const teams = reaches(memory, 'team') ? teamsSharing(core, memory.project) : [];
    return { ...present(core.store, memory), ...(teams.length > 0 && { sharedWith: teams }) };
  },

  teamsOf: (core, { project }) => ({ teams: teamsSharing(core, requireProject(core, project).id) }),

  edit(core, { id, text, kind, tags, pinned }) {
    if ([text, kind, tags, pinned].every((value) => value === undefined)) {
      throw new ContinuumError('invalid-input', 'Nothing to change.', 'Give a new text, kind or tags, or pin it.');
    }
    requireSafe([text, ...(tags ?? [])].join('\n'));
    return core.store.write(() => {
      const memory = requireMemory(core, id);
      // A corrected text is the user's own word, and the parts read from the old one no longer hold.
      const reworded: MemoryPatch = text
        ? { text: redact(text), confidence: 1, noise: false, reason: '', alternative: '', tradeoff: '' }
        : {};
      if (text ?? kind ?? tags) changeMemory(core, memory, 'edited', { ...reworded, kind, tags: tags?.map(redact) });
      if (pinned !== undefined) changeMemory(core, memory, pinned ? 'pinned' : 'unpinned', { pinned });
      return present(core.store, requireMemory(core, id));
    });
  },

  use(core, { id, how, note }) {
    if (isEntryId(id)) return entryAsMemory(requireEntry(core, id));
    if (note) requireSafe(note);
    const payload = { how, note: note && redact(note), by: core.caller?.name };
    const memory = requireMemory(core, id);
    if (!memory.passage || how !== 'opened') recordMemoryEvent(core, memory, 'memory.used', payload);
    return present(core.store, requireMemory(core, id));
  },
};
