import type { durabilityOperations } from '../../../shared/contract/durability.ts';
import { describeError } from '../../../shared/errors.ts';
import type { Handlers } from '../api/handlers.ts';
import type { Core } from '../core.ts';
import { embedBacklog } from '../embedding/backlog.ts';
import { rebuildProjections } from '../log/rebuild.ts';
import { present } from '../memories/present.ts';
import { requireMemory } from '../memories/read.ts';
import { listCheckpoints } from '../store/checkpoint-files.ts';
import { explainStoreError } from '../store/errors.ts';
import { withLock } from '../store/lock.ts';
import { syncHandlers } from '../sync/handlers.ts';
import { backup } from './backup.ts';
import { copiesOf } from './copies.ts';
import { exportToFile } from './export.ts';
import { forgetMemory } from './forget.ts';
import { importFile } from './import.ts';
import { purgeErasedBytes } from './purge.ts';
import { restoreCheckpoint } from './restore.ts';
import { countRows, verifyStore } from './verify.ts';

/** The memory is forgotten by now, so a purge that must wait is a copy to name, not a failure. */
function purge({ store, paths }: Core): string[] {
  try {
    return purgeErasedBytes(store) ? [] : [`${paths.database}, until other processes stop reading it`];
  } catch (error) {
    return [`${paths.database}, until it can be rewritten. ${describeError(explainStoreError(error, paths.database))}`];
  }
}

export const handlers: Handlers<typeof durabilityOperations> = {
  ...syncHandlers,
  forget(core, { id }) {
    const memory = requireMemory(core, id);
    const last = present(core.store, memory);
    // Paths and remotes are the owner's business.
    const copies = core.caller?.projects ? [] : copiesOf(core, memory.id);
    forgetMemory(core, memory);
    return { ...last, copies: [...purge(core), ...copies] };
  },
  backup,
  checkpoints: (core) => ({ checkpoints: listCheckpoints(core.paths.home) }),
  async restore(core, input) {
    const restored = await restoreCheckpoint(core, input);
    core.notify({ type: 'changed' });
    return restored;
  },
  export: exportToFile,
  import: importFile,
  verify: (core) => verifyStore(core.store),
  async reindex(core, { vectors }) {
    const { store } = core;
    // A store that had no vectors is not made to download a model.
    const hadVectors = store.sql('SELECT 1 FROM vectors LIMIT 1').get() !== undefined;
    await withLock(core.paths.home, 'ingest', () => rebuildProjections(store));
    core.notify({ type: 'changed' });
    const embedded = vectors && hadVectors ? await embedBacklog(core) : 0;
    return { events: countRows(store, 'events'), memories: countRows(store, 'memories'), embedded };
  },
};
