import type { durabilityOperations } from '../../../shared/contract/durability.ts';
import type { Handlers } from '../api/handlers.ts';
import { present } from '../memories/present.ts';
import { requireMemory } from '../memories/read.ts';
import { forgetMemory, purgeErasedBytes } from './forget.ts';

export const handlers: Handlers<typeof durabilityOperations> = {
  forget(core, { id }) {
    const memory = requireMemory(core, id);
    const last = present(core.store, memory);
    forgetMemory(core, memory);
    const purged = purgeErasedBytes(core.store);
    return { ...last, copies: purged ? [] : [`${core.paths.database}-wal, until other processes stop reading it`] };
  },
};
