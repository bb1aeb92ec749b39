import { createReadStream, createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import Database from 'better-sqlite3';
import { ContinuumError, systemCode } from '../../../../shared/errors.ts';
import { CHECKPOINT_FORMAT } from '../../base/store/checkpoint-files.ts';
import { isDamage } from '../../base/store/errors.ts';
import { MIGRATIONS } from '../../base/store/migrations/index.ts';
import { openStore } from '../../base/store/open.ts';
import type { Store } from '../../base/store/store.ts';
import { isCheckpoint, isEncrypted } from '../transfer/files.ts';
import { firstProblem } from './verify.ts';

function unusable(file: string, cause: string, remedy: string): ContinuumError {
  return new ContinuumError('invalid-input', `${file} ${cause}. Nothing was changed.`, remedy);
}

/** A file that no passphrase and no upgrade would restore. */
export class BadCheckpoint extends ContinuumError {
  readonly problem: string;

  constructor(file: string, problem = 'is cut off or damaged', remedy = 'Choose another checkpoint.') {
    super('invalid-input', `${file} ${problem}. Nothing was changed.`, remedy);
    this.problem = problem;
  }
}

async function decrypted(file: string, source: Readable, passphrase: string | undefined): Promise<Readable> {
  if (!passphrase) throw unusable(file, 'is encrypted', 'Give its passphrase.');
  const decrypter = new (await import('age-encryption')).Decrypter();
  decrypter.addPassphrase(passphrase.normalize());
  try {
    return Readable.fromWeb((await decrypter.decrypt(Readable.toWeb(source) as ReadableStream<Uint8Array>)) as never);
  } catch (error) {
    if (!String(error).includes('no identity matched')) throw error;
    throw unusable(file, 'does not open with this passphrase', 'Check the passphrase.');
  }
}

/** Takes off the table that marks a database as a checkpoint, and returns the settings that it carried. */
function unmark(file: string, database: string): Buffer | null {
  const db = new Database(database);
  try {
    const mark = db.prepare<[], { format: number; config: Buffer | null }>('SELECT * FROM checkpoint').get();
    const schema = db.pragma('user_version', { simple: true }) as number;
    if (!mark || mark.format > CHECKPOINT_FORMAT || schema > MIGRATIONS.length) {
      throw unusable(file, 'was written by a newer Continuum', 'Upgrade Continuum.');
    }
    db.exec('DROP TABLE checkpoint');
    return mark.config;
  } finally {
    db.close();
  }
}

/** Writes a checkpoint's database to a new file, and returns its `config.json`. */
async function unpack(file: string, database: string, passphrase?: string): Promise<Buffer | null> {
  if (!isCheckpoint(file))
    throw new BadCheckpoint(file, 'is not a checkpoint', 'An export is read by "continuum import".');
  const source = createReadStream(file);
  try {
    const bytes = isEncrypted(file) ? await decrypted(file, source, passphrase) : source;
    await pipeline(bytes, createGunzip(), createWriteStream(database, { mode: 0o600 }));
    return unmark(file, database);
  } catch (error) {
    const ourDisk = /^(E[A-Z]+|SQLITE_(FULL|IOERR\w*))$/.test(systemCode(error));
    throw ourDisk || error instanceof ContinuumError ? error : new BadCheckpoint(file);
  } finally {
    source.destroy();
  }
}

/** Unpacks a checkpoint into an empty folder and verifies it. Returns its `config.json`. */
export async function stageCheckpoint(file: string, folder: string, passphrase?: string): Promise<Buffer | null> {
  const database = join(folder, 'continuum.db');
  const config = await unpack(file, database, passphrase);
  let store: Store | undefined;
  try {
    store = openStore(database, { staged: true });
    const problem = firstProblem(store);
    if (problem) throw new BadCheckpoint(file, `does not verify: ${problem.replace(/\.$/, '')}`);
    return config;
  } catch (error) {
    throw isDamage(error) ? new BadCheckpoint(file) : error;
  } finally {
    store?.db.close();
  }
}
