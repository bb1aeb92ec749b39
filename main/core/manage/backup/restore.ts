import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Input, Output } from '../../../../shared/contract/index.ts';
import { ContinuumError } from '../../../../shared/errors.ts';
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
  listCheckpoints,
  pruneCheckpoints,
  restorePoints,
} from '../../base/store/checkpoint-files.ts';
import { explainStoreError, isDamage } from '../../base/store/errors.ts';
import { withLock } from '../../base/store/lock.ts';
import { readMeta } from '../../base/store/meta.ts';
import { openStore } from '../../base/store/open.ts';
import type { Store } from '../../base/store/store.ts';
import { countMemories } from '../../records/memories/query.ts';
import { purgeErasedBytes } from '../forget/purge.ts';
import { applyTombstones, saveTombstones } from '../forget/tombstones.ts';
import { isEncrypted } from '../transfer/files.ts';
import { writeCheckpoint } from './backup.ts';
import { restoreSettings } from './settings.ts';
import { copyAside, dropCaches, replaceFile, replaceRows } from './swap.ts';
import { BadCheckpoint, stageCheckpoint } from './unpack.ts';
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

function prepareStaged({ wiring }: DataFolder, folder: string): void {
  const store = openStore(join(folder, 'continuum.db'), { staged: true });
  try {
    if (readMeta(store, 'rebuild')) rebuildProjections({ store, wiring });
    dropCaches(store, wiring);
  } finally {
    store.db.close();
  }
}

/** Forgets in the store in `folder` all that the data folder has forgotten. Returns how many memories remain. */
function forgetAgain({ paths, env, cwd, now, wiring }: DataFolder, folder: string): number {
  const core = openWired(wiring, { env: { ...env, CONTINUUM_HOME: folder }, cwd, now });
  try {
    applyTombstones(core, paths.home);
    purgeErasedBytes(core.store);
    return countMemories(core.store, { projects: null });
  } finally {
    closeCore(core);
  }
}

async function keepPresent({ paths, wiring, now }: DataFolder, live: Store): Promise<string | null> {
  if (logProblems(live).length > 0) return copyAside(live, now());
  if (countEvents(live) === 0) return null;
  const path = checkpointPath(paths.home, now(), 'restore');
  await writeCheckpoint({ store: live, wiring }, path, { logOnly: true });
  return path;
}

/** The settings go first, so that a crash never leaves the memories without the rules that guard them. */
async function swapIn(
  place: DataFolder,
  folder: string,
  config: Buffer | null,
): Promise<Omit<Output<'restore'>, 'path'>> {
  const { home, database } = place.paths;
  const staged = join(folder, 'continuum.db');
  const live = openSound(place);
  if (!live) {
    const memories = forgetAgain(place, folder);
    const notes = restoreSettings(place.paths, config);
    return { memories, notes, previous: replaceFile(database, staged, place.now()) };
  }
  try {
    saveTombstones(live);
    forgetAgain(place, folder);
    const previous = await keepPresent(place, live);
    const notes = restoreSettings(place.paths, config);
    replaceRows(database, staged, place.wiring);
    pruneCheckpoints(home, 'restore', KEEP_SAFETY_COPIES);
    // Something may have been forgotten while the checkpoint above was written.
    return { memories: forgetAgain(place, home), previous, notes };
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

/** Gives the passphrase of an encrypted checkpoint, or null to pass it over. */
type Unlock = () => Promise<string | null | undefined>;

/** Stages the newest checkpoint that verifies, and says why each newer one was passed over. */
async function stageNewest(
  home: string,
  unlock: Unlock,
): Promise<{ path: string; config: Buffer | null; passed: string[] }> {
  const passed: string[] = [];
  for (const { path } of restorePoints(home)) {
    const passphrase = isEncrypted(path) ? await unlock() : undefined;
    try {
      if (passphrase === null) throw new BadCheckpoint(path, 'is encrypted');
      return { path, passed, config: await stageCheckpoint(path, freshScratch(home, 'restore'), passphrase) };
    } catch (error) {
      if (!(error instanceof BadCheckpoint)) throw error;
      passed.push(`Passed over ${path}, which ${error.problem}.`);
    }
  }
  const cause = passed.length
    ? `No checkpoint in ${home} can be restored. ${passed.join(' ')}`
    : `There is no checkpoint in ${home}.`;
  throw new ContinuumError('not-found', cause, 'Name a backup file.');
}

/** Verifies a checkpoint in a new folder, then swaps it in. The restored store writes as a new device. */
export function restoreCheckpoint(
  place: DataFolder,
  input: Input<'restore'>,
  unlock: Unlock = async () => input.passphrase,
): Promise<Output<'restore'>> {
  const { paths, cwd } = place;
  return inScratch(place, async (folder) => {
    const stageNamed = async (path: string): ReturnType<typeof stageNewest> => {
      const passphrase = isEncrypted(path) ? await unlock() : undefined;
      return { path, passed: [], config: await stageCheckpoint(path, folder, passphrase ?? undefined) };
    };
    const named = input.file && resolve(cwd, expandHome(input.file, paths.user));
    const { path, config, passed } = await (named ? stageNamed(named) : stageNewest(paths.home, unlock));
    prepareStaged(place, folder);
    // Indexing and sync keep notes on the old rows while they run.
    const swapped = await withLock(paths.home, 'sync', () =>
      withLock(paths.home, 'ingest', () => swapIn(place, folder, config)),
    );
    return { path, ...swapped, notes: [...passed, ...swapped.notes] };
  });
}

/** It needs no store. Verifying unpacks each checkpoint as a restore would. */
export async function describeCheckpoints(
  place: DataFolder,
  { verify }: Input<'checkpoints'>,
): Promise<Output<'checkpoints'>> {
  const { home } = place.paths;
  const checkpoints = listCheckpoints(home);
  if (!verify) return { checkpoints };
  return inScratch(place, async () => {
    for (const checkpoint of checkpoints.filter(({ path }) => existsSync(path) && !isEncrypted(path))) {
      await stageCheckpoint(checkpoint.path, freshScratch(home, 'restore')).catch((error: unknown) => {
        if (!(error instanceof BadCheckpoint)) throw error;
        checkpoint.problem = `It ${error.problem}.`;
      });
    }
    return { checkpoints };
  });
}

/** Sets a damaged store aside, or gives up a lost one, and starts an empty one, for indexing and sync to fill. Returns where it is kept. */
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
