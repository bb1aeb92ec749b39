import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describeError } from '../../../shared/errors.ts';
import type { Core } from '../base/core/core.ts';
import { isUnwritable } from '../base/store/errors.ts';
import { readMeta } from '../base/store/meta.ts';
import { copyIntoMemory } from '../base/store/open.ts';
import { CHOSEN_EARLIER, limitEarlierOptIns } from '../learn/conversations/consent.ts';
import { isSweepDue } from '../manage/forget/sweep-due.ts';
import { PROJECTS_CHECKED } from '../records/projects/clones.ts';
import { listProjects } from '../records/projects/project.ts';

/**
 * Finishes what the data folder still owes before it is used: a rebuild after a migration, a sweep after a change
 * to `ignore`, the import from 0.1, the split of projects that an earlier release merged, and a purge that a crash cut
 * short. Each is rare, so its code is loaded only when it is due.
 */
export async function settle(core: Core): Promise<void> {
  const { store, paths } = core;
  if (readMeta(store, 'rebuild')) {
    const { rebuildProjections } = await import('../base/log/rebuild.ts');
    store.write(() => readMeta(store, 'rebuild') && rebuildProjections(core));
    if (!store.db.memory) (await import('../manage/backup/rotate.ts')).dropOldMigrationCheckpoints(core);
  }
  if (isSweepDue(core)) (await import('../manage/forget/sweep.ts')).sweep(core);
  // The rest works on the files of the data folder.
  if (store.db.memory) return;
  try {
    if (readMeta(store, CHOSEN_EARLIER)) limitEarlierOptIns(core);
  } catch (error) {
    // The limit holds without being written, and settings that cannot be saved must not keep the user from reading.
    core.notify({ type: 'message', level: 'warning', text: describeError(error) });
  }
  if (readMeta(store, 'legacy') !== 'imported' && existsSync(join(paths.home, 'memories.db'))) {
    (await import('../manage/transfer/legacy-folder.ts')).importLegacyFolder(core);
  }
  if (!readMeta(store, PROJECTS_CHECKED) && listProjects(store).length > 0) {
    await (await import('../manage/projects/folders.ts')).checkUpgradedStore(core);
  }
  try {
    if (readMeta(store, 'purge')) (await import('../manage/forget/purge.ts')).purgeErasedBytes(store);
  } catch (error) {
    // A full disk must not keep the user from reading.
    const text = `Forgotten text is not yet gone from the files: ${describeError(error)}`;
    core.notify({ type: 'message', level: 'warning', text });
  }
}

/**
 * Runs work that only reads. What it writes by the way is a cache or a rebuild, so when the disk refuses that, the
 * work is done again on a copy in memory.
 */
export async function whileReading<T>(core: Core, work: (core: Core) => T | Promise<T>): Promise<T> {
  try {
    await settle(core);
    return await work(core);
  } catch (error) {
    if (!isUnwritable(error)) throw error;
  }
  const spare = { ...core, store: copyIntoMemory(core.store) };
  try {
    await settle(spare);
    return await work(spare);
  } finally {
    spare.store.db.close();
  }
}
