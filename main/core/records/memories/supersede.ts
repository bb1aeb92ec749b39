import { ContinuumError } from '../../../../shared/errors.ts';
import type { Core } from '../../base/core/core.ts';
import { decide, propose } from './link-events.ts';
import { linksOf, readLink } from './links.ts';
import { mergedInto } from './own.ts';
import { readMemory } from './read.ts';
import type { MemoryState } from './state.ts';

function refuseCircle(core: Core, older: MemoryState, newer: MemoryState): void {
  const seen = new Set<string>();
  let next: MemoryState | undefined = newer;
  for (; next && !seen.has(next.id); next = next.supersededBy ? readMemory(core.store, next.supersededBy) : undefined) {
    seen.add(next.id);
  }
  if (older.id === newer.id) throw new ContinuumError('invalid-input', 'A memory cannot replace itself.');
  if (seen.has(older.id)) {
    throw new ContinuumError(
      'conflict',
      `${older.id} already replaces ${newer.id}.`,
      `Undo that first: "continuum undo ${newer.id}".`,
    );
  }
}

/** A person's or an agent's word that one memory replaces another. It takes the place of any earlier successor. */
export function stateSupersession(core: Core, older: MemoryState, newer: MemoryState): void {
  refuseCircle(core, older, newer);
  for (const id of [older.id, ...mergedInto(core.store, older.id)]) {
    const proposal = {
      type: 'supersedes',
      older: id,
      newer: newer.id,
      rule: 'stated',
      sure: true,
      evidence: {},
    } as const;
    const link = propose(core, older.project, proposal);
    if (readLink(core.store, link)?.state !== 'applied') decide(core, older.project, link, true);
    for (const other of linksOf(core.store, id)) {
      const rival = other.id !== link && other.older === id && other.rule === 'stated' && other.state === 'applied';
      if (rival) decide(core, older.project, other.id, false);
    }
  }
}
