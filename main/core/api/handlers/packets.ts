import type { packetOperations } from '../../../../shared/contract/serving.ts';

import { ablate, runMemoryTests } from '../../answer/context/memory-tests.ts';
import { servedPackets } from '../../answer/context/served.ts';
import { snapshot } from '../../answer/snapshot/snapshot.ts';

import type { Handlers } from '../../base/core/handlers.ts';

export const handlers: Handlers<typeof packetOperations> = {
  packets: (core, { limit }) => ({ packets: servedPackets(core, limit) }),

  memoryTests: runMemoryTests,
  ablate,
  snapshot,
};
