import type { durabilityOperations } from '../../../shared/contract/durability.ts';
import type { Handlers } from '../api/handlers.ts';
import { present } from '../memories/present.ts';
import { requireMemory } from '../memories/read.ts';
import { forgetMemory, purgeErasedBytes } from './forget.ts';

const pending = (): never => {
  throw new Error('Not built yet.');
};

export const handlers: Handlers<typeof durabilityOperations> = {
  syncInit: pending,
  syncPush: pending,
  syncPull: pending,
  syncExclude: pending,
  teamAdd: pending,
  teamShare: pending,
  teamRemove: pending,
  teamPush: pending,
  teamPull: pending,
  backup: pending,
  restore: pending,
  export: pending,
  import: pending,
  verify: pending,
  reindex: pending,
  syncStatus: () => ({ autoSync: false, personal: null, excluded: [], teams: [] }),
  checkpoints: () => ({ checkpoints: [] }),
  forget(core, { id }) {
    const memory = requireMemory(core, id);
    const last = present(core.store, memory);
    forgetMemory(core, memory);
    const purged = purgeErasedBytes(core.store);
    return { ...last, copies: purged ? [] : [`${core.paths.database}-wal, until other processes stop reading it`] };
  },
};
