import type { Input } from '../../../../shared/contract/index.ts';
import { ContinuumError } from '../../../../shared/errors.ts';
import type { Core } from '../../base/core/core.ts';
import { hasEvent } from '../../base/log/read.ts';
import { settleLinks } from '../../learn/evolution/settle.ts';
import { itemId, raise } from '../../records/gate/raise.ts';
import { decide } from '../../records/memories/link-events.ts';
import { isDecided, readLink, selectLinks } from '../../records/memories/links.ts';
import { mergedInto } from '../../records/memories/own.ts';
import { requireMemory } from '../../records/memories/read.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { changeMemory } from '../../records/memories/write.ts';

/** Opens a fulfilled commitment or a closed question again. */
export function reopen(core: Core, id: string): StoredMemory {
  const memory = requireMemory(core, id);
  if (memory.kind !== 'commitment' && memory.kind !== 'question')
    throw new ContinuumError('invalid-input', `${id} is a ${memory.kind}, not a commitment or a question.`);
  if (memory.closed) changeMemory(core, memory, 'reopened', { closed: null });
  return requireMemory(core, id);
}

const notDecided = (id: string): ContinuumError =>
  new ContinuumError('not-found', `"${id}" is not an item of the review that was decided about these two memories.`);

function askAboutLink(core: Core, project: string, id: string): string {
  if (!isDecided(core.store, id)) throw notDecided(id);
  decide(core, project, id, undefined);
  if (readLink(core.store, id)?.state === 'applied') throw notDecided(id);
  return id;
}

/** An item of the gate is erased once it is decided, so another takes its place. */
function askAboutContradiction(core: Core, id: string, older: StoredMemory, newer: StoredMemory): string {
  if (!hasEvent(core.store, id, 'review.decided')) throw notDecided(id);
  const again = itemId(id, 'again');
  const objection = { rule: 'contradiction', reason: 'it contradicts an older memory.' } as const;
  raise(core, again, older.project, { type: 'contradiction', ...objection, older: older.id, newer: newer.id });
  return again;
}

/** Takes back what the review decided about two memories. Returns the id under which they wait again. */
export function undecide(core: Core, { id, ...pair }: Input<'undecide'>): string {
  const { store } = core;
  return store.write(() => {
    const [older, newer] = [requireMemory(core, pair.older), requireMemory(core, pair.newer)];
    const retiring = [older.id, ...mergedInto(store, older.id)].flatMap((member) =>
      selectLinks(store, { older: member, newer: newer.id, type: 'supersedes', state: 'applied' }),
    );
    for (const link of retiring) if (link.id !== id) decide(core, older.project, link.id, false);
    const waiting = id.startsWith('l_')
      ? askAboutLink(core, older.project, id)
      : askAboutContradiction(core, id, older, newer);
    settleLinks(core, older.project);
    return waiting;
  });
}
