import type { durabilityOperations } from '../../../../shared/contract/durability.ts';
import { describeError } from '../../../../shared/errors.ts';
import type { Core } from '../../base/core/core.ts';
import type { Handlers } from '../../base/core/handlers.ts';
import { countEvents } from '../../base/log/read.ts';
import { rebuildProjections } from '../../base/log/rebuild.ts';
import { explainStoreError } from '../../base/store/errors.ts';
import { withLock } from '../../base/store/lock.ts';
import { backup } from '../../manage/backup/backup.ts';
import { describeCheckpoints, restoreCheckpoint } from '../../manage/backup/restore.ts';
import { verifyStore } from '../../manage/backup/verify.ts';
import { filesHolding } from '../../manage/forget/copies.ts';
import { forgetMemory } from '../../manage/forget/forget.ts';
import { purgeErasedBytes } from '../../manage/forget/purge.ts';
import { syncHandlers } from '../../manage/sync/handlers.ts';
import { remotesHolding } from '../../manage/sync/holders.ts';
import { exportToFile } from '../../manage/transfer/export.ts';
import { importFile } from '../../manage/transfer/import.ts';
import { present } from '../../records/memories/present.ts';
import { countMemories } from '../../records/memories/query.ts';
import { requireMemory } from '../../records/memories/read.ts';
import { embedBacklog } from '../../records/search/embed.ts';
import { vectorModel } from '../../records/search/vectors/vectors.ts';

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
    const copies = core.caller?.projects ? [] : [...remotesHolding(core, memory.id), ...filesHolding(core, memory.id)];
    forgetMemory(core, memory);
    return { ...last, copies: [...purge(core), ...copies] };
  },
  backup,
  checkpoints: describeCheckpoints,
  async restore(core, input) {
    if (core.store.unwritable) throw core.store.unwritable;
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
    const hadVectors = vectorModel(store) !== undefined;
    await withLock(core.paths.home, 'ingest', () => rebuildProjections(core));
    core.notify({ type: 'changed' });
    const embedded = vectors && hadVectors ? await embedBacklog(core) : 0;
    return { events: countEvents(store), memories: countMemories(store, { projects: null }), embedded };
  },
};
