import { createWriteStream, existsSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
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
  pruneCheckpoints,
  snapshot,
} from '../../base/store/checkpoint-files.ts';
import { explainDiskError } from '../../base/store/errors.ts';
import { withLock } from '../../base/store/lock.ts';
import { readMeta, writeMeta } from '../../base/store/meta.ts';
import { openStore } from '../../base/store/open.ts';
import { countMemories } from '../../records/memories/query.ts';
import { noteCopy } from '../forget/copies.ts';
import { outputPath } from '../transfer/files.ts';

const HOUR_MS = 3_600_000;

/** Indexes are most of the bytes, and follow from the log. */
function dropProjections(path: string, wiring: Wiring): void {
  const copy = openStore(path, { staged: true });
  try {
    copy.write(() => {
      clearProjections({ store: copy, wiring });
      writeMeta(copy, 'rebuild', 'due');
    });
    copy.db.exec('VACUUM');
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
      if (options.logOnly) dropProjections(copy, wiring);
      const plain = Readable.from(compressed(copy), { objectMode: false });
      const bytes = options.passphrase ? await encrypted(plain, options.passphrase) : plain;
      await pipeline(bytes, createWriteStream(draft, { mode: 0o600, flush: true })).catch((error: unknown) => {
        throw explainDiskError(error, dirname(path));
      });
      renameSync(draft, path);
    } finally {
      rmSync(folder, { recursive: true, force: true });
      if (existsSync(draft)) rmSync(draft);
    }
  });
}

export async function backup(core: Core, { file, passphrase }: Input<'backup'>): Promise<Output<'backup'>> {
  const time = new Date(core.now()).toISOString();
  const path = file
    ? outputPath(core, file, `continuum-${time.slice(0, 19).replaceAll(':', '-')}.checkpoint`)
    : checkpointPath(core.paths.home, core.now(), 'manual');
  const memories = countMemories(core.store, { projects: null });
  await writeCheckpoint(core, path, { passphrase });
  if (file) noteCopy(core.store, path);
  return { path, time, reason: 'manual', bytes: statSync(path).size, encrypted: Boolean(passphrase), memories };
}

/** Whether the last automatic checkpoint is old enough, and anything has happened since. */
function isDue(core: Core): boolean {
  const { keep, everyHours } = core.config.read().checkpoints;
  const last = listCheckpoints(core.paths.home).find(({ reason }) => reason === 'automatic');
  if (keep === 0 || (last && Math.abs(core.now() - Date.parse(last.time)) < everyHours * HOUR_MS)) return false;
  const events = String(countEvents(core.store));
  return events !== '0' && (!last || events !== readMeta(core.store, 'checkpoint.events'));
}

export async function checkpointIfDue(core: Core): Promise<void> {
  if (!isDue(core)) return;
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
  if (!ok) throw new ContinuumError('store', `No checkpoint was made. ${stderr.trim().replace(/^continuum: /, '')}`);
}
