import { ContinuumError } from '../../../../shared/errors.ts';
import type { Core } from '../../base/core/core.ts';
import { requireSafe } from '../../records/gate/safety.ts';
import { decide } from '../../records/memories/link-events.ts';
import { selectLinks } from '../../records/memories/links.ts';
import { mergedInto } from '../../records/memories/own.ts';
import { refuseIfPassage } from '../../records/memories/passages.ts';
import { requireMemory } from '../../records/memories/read.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { stateSupersession } from '../../records/memories/supersede.ts';
import { changeMemory } from '../../records/memories/write.ts';
import { redact } from '../../text/redact.ts';
import { decideLink } from '../evolution/pending.ts';
import { settleLinks } from '../evolution/settle.ts';
import { addNote } from './add.ts';

export function supersede(core: Core, id: string, by: string, note?: string): StoredMemory {
  if (note) requireSafe(note);
  return core.store.write(() => {
    const older = requireMemory(core, id);
    const newer = requireMemory(core, by);
    [older, newer].forEach(refuseIfPassage);
    stateSupersession(core, older, newer);
    if (note) changeMemory(core, older, 'noted', {}, redact(note));
    return requireMemory(core, id);
  });
}

export function outdate(core: Core, id: string, note?: string): StoredMemory {
  if (note) requireSafe(note);
  return core.store.write(() => {
    const memory = requireMemory(core, id);
    if (note) addNote(core, { project: memory.project, text: note, supersedes: memory.id });
    else if (memory.status !== 'superseded') changeMemory(core, memory, 'outdated', { status: 'stale' });
    return requireMemory(core, id);
  });
}

/** Undoes one link, or all that keeps a memory from being active. */
export function undo(core: Core, id: string): StoredMemory {
  if (id.startsWith('l_')) return decideLink(core, id, false);
  return core.store.write(() => {
    const memory = requireMemory(core, id);
    if (memory.status === 'active') {
      const remedy = 'To undo one of its links, give the id of the link, which "continuum show" lists.';
      throw new ContinuumError('invalid-input', `${memory.id} is active, so there is nothing to undo.`, remedy);
    }

    const links = [memory.id, ...mergedInto(core.store, memory.id)].flatMap((member) =>
      selectLinks(core.store, { older: member, type: 'supersedes', state: 'applied' }),
    );
    for (const link of links) decide(core, memory.project, link.id, false);
    changeMemory(core, memory, 'restored', { status: 'active', supersededBy: null, gone: false, dropped: false });
    settleLinks(core, memory.project);
    return requireMemory(core, id);
  });
}
