import type { packetOperations } from '../../../shared/contract/serving.ts';
import type { Handlers } from '../api/handlers.ts';
import { redact } from '../gate/redact.ts';
import { present } from '../memories/present.ts';
import { projectScope } from '../projects/resolve.ts';
import { behindNote, joinNotes } from './behind.ts';
import { findConflicts } from './check.ts';
import { ablate, runMemoryTests } from './memory-tests.ts';
import { servedPackets } from './served.ts';
import { snapshot } from './snapshot.ts';

export const handlers: Handlers<typeof packetOperations> = {
  packets: (core, { limit }) => ({ packets: servedPackets(core, limit) }),

  async check(core, { plan, project }) {
    const scope = projectScope(core, project);
    const { conflicts, note } = await findConflicts(core, scope, redact(plan));
    return {
      conflicts: conflicts.map(({ memory, why }) => ({ ...present(core.store, memory), why })),
      note: joinNotes(behindNote(core, scope), note),
    };
  },

  memoryTests: runMemoryTests,
  ablate,
  snapshot,
};
