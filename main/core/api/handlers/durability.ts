import type { durabilityOperations } from '../../../../shared/contract/durability.ts';
import type { Handlers } from '../../base/core/handlers.ts';
import { countEvents } from '../../base/log/read.ts';
import { rebuildProjections } from '../../base/log/rebuild.ts';
import { withLock } from '../../base/store/lock.ts';
import { backup } from '../../manage/backup/backup.ts';
import { describeCheckpoints, restoreCheckpoint } from '../../manage/backup/restore.ts';
import { verifyStore } from '../../manage/backup/verify.ts';
import { syncHandlers } from '../../manage/sync/handlers.ts';
import { exportToFile } from '../../manage/transfer/export.ts';
import { importFile } from '../../manage/transfer/import.ts';
import { countMemories } from '../../records/memories/query.ts';
import { embedBacklog } from '../../records/search/embed.ts';
import { vectorModel } from '../../records/search/vectors/vectors.ts';

export const handlers: Handlers<typeof durabilityOperations> = {
  ...syncHandlers,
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
