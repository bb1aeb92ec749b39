import type { packetOperations } from '../../../../shared/contract/serving.ts';
import { findConflicts } from '../../answer/check/check.ts';
import { ablate, runMemoryTests } from '../../answer/context/memory-tests.ts';
import { servedPackets } from '../../answer/context/served.ts';
import { snapshot } from '../../answer/snapshot/snapshot.ts';
import { behindNote, joinNotes } from '../../answer/status/behind.ts';
import type { Handlers } from '../../base/core/handlers.ts';
import { present } from '../../records/memories/present.ts';
import { projectScope } from '../../records/projects/resolve.ts';
import { redact } from '../../text/redact.ts';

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
