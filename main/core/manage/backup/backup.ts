import { createWriteStream, existsSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { constants, gunzipSync, gzipSync } from 'node:zlib';
import type { Input, Output } from '../../../../shared/contract/index.ts';
import { ContinuumError } from '../../../../shared/errors.ts';
import { temporaryBeside } from '../../../system/files.ts';
import { entryScript } from '../../../system/paths.ts';
import type { Core } from '../../base/core/core.ts';
import type { Wiring } from '../../base/core/wiring.ts';
import { countEvents } from '../../base/log/read.ts';
import { clearProjections } from '../../base/log/rebuild.ts';
import { runProgram } from '../../base/process/run.ts';
import {
  checkpointPath,
  compressed,
  freshScratch,
  listCheckpoints,
  markAsCheckpoint,
  pruneCheckpoints,
  snapshot,
} from '../../base/store/checkpoint-files.ts';
import { explainDiskError, isUnwritable, recoveryOffer } from '../../base/store/errors.ts';
import { withLock } from '../../base/store/lock.ts';
import { readMeta, writeMeta } from '../../base/store/meta.ts';
import { copyIntoMemory, openStore } from '../../base/store/open.ts';
import type { Store } from '../../base/store/store.ts';
import { countMemories } from '../../records/memories/query.ts';
import { isNotedCopy } from '../forget/copies.ts';
import { fileStart, isEncrypted, noteOutput, outputPath } from '../transfer/files.ts';
import { firstProblem } from './verify.ts';

const HOUR_MS = 3_600_000;
const UNSOUND = 'The store does not verify, so no checkpoint was made and the earlier ones were kept.';

function requireSound(copy: Store, home: string): void {
  const problem = firstProblem(copy);
  if (!problem) return;
  throw new ContinuumError('store', `${UNSOUND} ${problem}`, recoveryOffer(home));
}

function prepareCopy(path: string, home: string, wiring: Wiring, { logOnly }: CheckpointOptions): void {
  const copy = openStore(path, { staged: true });
  try {
    // Indexes are most of the bytes, and follow from the log.
    if (logOnly) {
      copy.write(() => {
        clearProjections({ store: copy, wiring });
        writeMeta(copy, 'rebuild', 'due');
      });
      copy.db.exec('VACUUM');
    }
    requireSound(copy, home);
  } finally {
    copy.db.close();
  }
}

async function encrypted(source: Readable, passphrase: string): Promise<Readable> {
  const encrypter = new (await import('age-encryption')).Encrypter();
  encrypter.setPassphrase(passphrase.normalize());
  return Readable.fromWeb((await encrypter.encrypt(Readable.toWeb(source) as ReadableStream<Uint8Array>)) as never);
}

interface CheckpointOptions {
  readonly passphrase?: string;
  readonly logOnly?: boolean;
}

async function save(gzipped: Iterable<Buffer>, draft: string, path: string, passphrase?: string): Promise<void> {
  try {
    const plain = Readable.from(gzipped, { objectMode: false });
    const bytes = passphrase ? await encrypted(plain, passphrase) : plain;
    await pipeline(bytes, createWriteStream(draft, { mode: 0o600, flush: true }));
    renameSync(draft, path);
  } catch (error) {
    throw explainDiskError(error, dirname(path));
  } finally {
    if (existsSync(draft)) rmSync(draft);
  }
}

/** Writes nothing unless it verifies. */
export function writeCheckpoint(
  { store, wiring }: Pick<Core, 'store' | 'wiring'>,
  path: string,
  options: CheckpointOptions = {},
): Promise<void> {
  const home = dirname(store.db.name);
  return withLock(home, 'checkpoint', async () => {
    const folder = freshScratch(home, 'checkpoint');
    const draft = dirname(path) === join(home, 'checkpoints') ? join(folder, 'out') : temporaryBeside(path);
    try {
      const copy = snapshot(store.db, folder);
      prepareCopy(copy, home, wiring, options);
      await save(compressed(copy), draft, path, options.passphrase);
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  });
}

/** The same for a data folder that has no room for the copy. Nothing unencrypted touches the other disk. */
async function writeFromMemory({ store, paths }: Core, path: string, passphrase?: string): Promise<void> {
  const copy = copyIntoMemory(store);
  try {
    markAsCheckpoint(copy.db, paths.home);
    // Free pages may still hold forgotten text.
    copy.db.exec('VACUUM');
    requireSound(copy, paths.home);
    await save([gzipSync(copy.db.serialize(), { level: 3 })], temporaryBeside(path), path, passphrase);
  } finally {
    copy.db.close();
  }
}

async function writeBackup(core: Core, path: string, passphrase?: string): Promise<void> {
  try {
    if (!core.store.db.memory) return await writeCheckpoint(core, path, { passphrase });
  } catch (error) {
    if (!isUnwritable(error)) throw error;
  }
  return writeFromMemory(core, path, passphrase);
}

/** Other programs write gzip and age files too. An encrypted one shows nothing, so it must be remembered. */
function isEarlierBackup({ store }: Core, path: string): boolean {
  if (isEncrypted(path)) return fileStart(path).includes('\n-> scrypt ') && isNotedCopy(store, path);
  try {
    const start = gunzipSync(Buffer.from(fileStart(path, 1 << 16), 'latin1'), { finishFlush: constants.Z_SYNC_FLUSH });
    return ['SQLite format 3', 'CREATE TABLE events', 'CREATE TABLE chains'].every((mark) => start.includes(mark));
  } catch {
    return false;
  }
}

export async function backup(core: Core, { file, force, passphrase }: Input<'backup'>): Promise<Output<'backup'>> {
  const time = new Date(core.now()).toISOString();
  const defaultName = `continuum-${time.slice(0, 19).replaceAll(':', '-')}.checkpoint`;
  const kind = { name: 'a backup', defaultName, recognises: (path: string) => isEarlierBackup(core, path) };
  const path = file ? outputPath(core, { file, force }, kind) : checkpointPath(core.paths.home, core.now(), 'manual');
  const memories = countMemories(core.store, { projects: null });
  await writeBackup(core, path, passphrase);
  if (file) noteOutput(core, path);
  return { path, time, reason: 'manual', bytes: statSync(path).size, encrypted: Boolean(passphrase), memories };
}

/** Whether the last automatic checkpoint is old enough, and anything has happened since. */
function isDue(core: Core): boolean {
  const { keep, everyHours } = core.config.read().checkpoints;
  const last = listCheckpoints(core.paths.home).find(({ reason }) => reason === 'automatic');
  const age = last ? core.now() - Date.parse(last.time) : Infinity;
  if (keep === 0 || (age >= 0 && age < everyHours * HOUR_MS)) return false;
  const events = String(countEvents(core.store));
  return events !== '0' && (!last || events !== readMeta(core.store, 'checkpoint.events'));
}

export async function checkpointIfDue(core: Core): Promise<void> {
  if (!isDue(core)) return;
  if (core.store.unwritable) throw core.store.unwritable;
  const { home } = core.paths;
  const events = String(countEvents(core.store));
  await writeCheckpoint(core, checkpointPath(home, core.now(), 'automatic'), { logOnly: true });
  writeMeta(core.store, 'checkpoint.events', events);
  pruneCheckpoints(home, 'automatic', core.config.read().checkpoints.keep);
}

/** Copying a large store takes seconds in which its process answers nothing, so another process does it. */
export async function checkpointInBackground(core: Core, signal: AbortSignal, inlineBytes = 8e6): Promise<void> {
  if (statSync(core.paths.database).size < inlineBytes) return checkpointIfDue(core);
  if (!isDue(core)) return;
  const env = { ...core.env, ELECTRON_RUN_AS_NODE: '1', CONTINUUM_HOME: core.paths.home };
  const args = [entryScript('cli'), 'checkpoints', '--auto'];
  const { ok, stderr } = await runProgram(process.execPath, args, { cwd: core.paths.home, env, signal, patient: true });
  if (ok) return;
  const said = stderr.trim().replace(/^continuum: /, '');
  throw new ContinuumError('store', said.startsWith(UNSOUND) ? said : `No checkpoint was made. ${said}`);
}
