import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Input, Output } from '../../../../shared/contract/index.ts';
import { ContinuumError } from '../../../../shared/errors.ts';
import { writeAtomically } from '../../../system/files.ts';
import { expandHome } from '../../../system/paths.ts';
import type { DataFolder } from '../../base/core/core.ts';
import { closeCore, openWired } from '../../base/core/open.ts';
import { countEvents } from '../../base/log/read.ts';
import { rebuildProjections } from '../../base/log/rebuild.ts';
import { logProblems } from '../../base/log/verify.ts';
import {
  checkpointPath,
  freshScratch,
  KEEP_SAFETY_COPIES,
  newestCheckpoint,
  pruneCheckpoints,
} from '../../base/store/checkpoint-files.ts';
import { explainStoreError, isDamage } from '../../base/store/errors.ts';
import { withLock } from '../../base/store/lock.ts';
import { readMeta } from '../../base/store/meta.ts';
import { openStore } from '../../base/store/open.ts';
import type { Store } from '../../base/store/store.ts';
import { countMemories } from '../../records/memories/query.ts';
import { isForgotten } from '../../records/memories/read.ts';
import { forgetMemory } from '../forget/forget.ts';
import { purgeErasedBytes, readTombstones, saveTombstones } from '../forget/purge.ts';
import { writeCheckpoint } from './backup.ts';
import { dropCaches, replaceFile, replaceRows } from './swap.ts';
import { unpackCheckpoint, unusable } from './unpack.ts';
import { fileProblems } from './verify.ts';

/** The live store, or nothing if it is missing or damaged. A newer one is an error, so that it is never replaced. */
function openSound({ paths }: DataFolder): Store | undefined {
  if (!existsSync(paths.database)) return undefined;
  let store: Store | undefined;
  try {
    store = openStore(paths.database);
    if (fileProblems(store).length === 0) return store;
  } catch (error) {
    if (!isDamage(error)) {
      store?.db.close();
      throw error;
    }
  }
  store?.db.close();
  return undefined;
}

function checkStaged({ wiring }: DataFolder, file: string, database: string): void {
  let store: Store | undefined;
  try {
    store = openStore(database, { staged: true });
    const problem = fileProblems(store)[0] ?? logProblems(store)[0];
    if (problem) throw unusable(file, `does not verify: ${problem.replace(/\.$/, '')}`);
    if (readMeta(store, 'rebuild')) rebuildProjections({ store, wiring });
    dropCaches(store, wiring);
  } catch (error) {
    throw isDamage(error) ? unusable(file, 'is cut off or damaged') : error;
  } finally {
    store?.db.close();
  }
}

/** Forgets in the store in `folder` all that the data folder has forgotten. Returns how many memories remain. */
function forgetAgain({ paths, env, cwd, now, wiring }: DataFolder, folder: string): number {
  const core = openWired(wiring, { env: { ...env, CONTINUUM_HOME: folder }, cwd, now });
  try {
    core.store.write(() => {
      for (const [id, project] of readTombstones(paths.home)) {
        if (!isForgotten(core.store, id)) forgetMemory(core, { id, project });
      }
    });
    purgeErasedBytes(core.store);
    return countMemories(core.store, { projects: null });
  } finally {
    closeCore(core);
  }
}

async function swapIn(place: DataFolder, folder: string): Promise<Omit<Output<'restore'>, 'path'>> {
  const { home, database } = place.paths;
  const staged = join(folder, 'continuum.db');
  const live = openSound(place);
  if (!live) {
    const memories = forgetAgain(place, folder);
    return { memories, previous: replaceFile(database, staged, place.now()) };
  }
  try {
    saveTombstones(live);
    forgetAgain(place, folder);
    const previous = countEvents(live) > 0 ? checkpointPath(home, place.now(), 'restore') : null;
    if (previous) await writeCheckpoint({ store: live, wiring: place.wiring }, previous, { logOnly: true });
    replaceRows(database, staged, place.wiring);
    pruneCheckpoints(home, 'restore', KEEP_SAFETY_COPIES);
    // Something may have been forgotten while the checkpoint above was written.
    return { memories: forgetAgain(place, home), previous };
  } finally {
    live.db.close();
  }
}

async function inScratch<T>({ paths }: DataFolder, work: (folder: string) => Promise<T>): Promise<T> {
  try {
    mkdirSync(paths.home, { recursive: true, mode: 0o700 });
    return await withLock(paths.home, 'restore', async () => {
      const folder = freshScratch(paths.home, 'restore');
      try {
        return await work(folder);
      } finally {
        rmSync(folder, { recursive: true, force: true });
      }
    });
  } catch (error) {
    throw explainStoreError(error, paths.database);
  }
}

/** Verifies a checkpoint in a new folder, then swaps it in. The restored store writes as a new device. */
export async function restoreCheckpoint(place: DataFolder, input: Input<'restore'>): Promise<Output<'restore'>> {
  const { paths, cwd } = place;
  const path = input.file ? resolve(cwd, expandHome(input.file, paths.user)) : newestCheckpoint(paths)?.path;
  if (!path) throw new ContinuumError('not-found', `There is no checkpoint in ${paths.home}.`, 'Name a backup file.');
  return inScratch(place, async (folder) => {
    const config = await unpackCheckpoint(path, join(folder, 'continuum.db'), input.passphrase);
    checkStaged(place, path, join(folder, 'continuum.db'));
    // Indexing and sync keep notes on the old rows while they run.
    const swapped = await withLock(paths.home, 'sync', () =>
      withLock(paths.home, 'ingest', () => swapIn(place, folder)),
    );
    if (config && !existsSync(paths.config)) writeAtomically(paths.config, config);
    return { path, ...swapped };
  });
}

/** Sets a damaged store aside and starts an empty one, for indexing and sync to fill. Returns where it is kept. */
export function startAfresh(place: DataFolder): Promise<string | null> {
  return inScratch(place, async (folder) => {
    const live = openSound(place);
    const sound = live !== undefined && logProblems(live).length === 0;
    live?.db.close();
    if (sound) throw new ContinuumError('conflict', `${place.paths.database} is not damaged, and was left as it is.`);
    forgetAgain(place, folder);
    return replaceFile(place.paths.database, join(folder, 'continuum.db'), place.now());
  });
}
