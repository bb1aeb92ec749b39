import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { ContinuumError, describeError, systemCode } from '../../../../shared/errors.ts';
import { plural } from '../../../../shared/format.ts';
import type { Core } from '../../base/core/core.ts';
import { freshScratch } from '../../base/store/checkpoint-files.ts';
import { withLockSync } from '../../base/store/lock.ts';
import { readMeta, writeMeta } from '../../base/store/meta.ts';
import { importLegacyRows, legacyRowSchema, type LegacyRow } from './legacy.ts';

/** Reads a copy, because even a read-only connection may leave files beside the original. */
export function readLegacyDatabase(home: string, path: string): LegacyRow[] {
  return withLockSync(home, 'legacy', () => {
    const folder = freshScratch(home, 'legacy');
    const copy = join(folder, 'memories.db');
    let db: Database.Database | undefined;
    try {
      for (const suffix of ['', '-wal', '-journal']) {
        if (existsSync(path + suffix)) writeFileSync(copy + suffix, readFileSync(path + suffix));
      }
      db = new Database(copy);
      const rows = db.prepare('SELECT * FROM memories ORDER BY rowid').all();
      return rows.map((row) => legacyRowSchema.parse(row));
    } catch (error) {
      if (/^(E[A-Z]+|SQLITE_(FULL|IOERR\w*))$/.test(systemCode(error))) throw error;
      const cause = `${path} cannot be read as a database of Continuum 0.1, and was left as it is.`;
      throw new ContinuumError('invalid-input', cause, 'Put a sound copy in its place.');
    } finally {
      db?.close();
      rmSync(folder, { recursive: true, force: true });
    }
  });
}

/** Imports `memories.db`, once. One that is damaged is reported, and tried again when it changes. */
export function importLegacyFolder(core: Core): void {
  const { store, paths } = core;
  const path = join(paths.home, 'memories.db');
  const { size, mtimeMs } = statSync(path);
  const failure = `failed ${size} ${mtimeMs}`;
  if (readMeta(store, 'legacy') === failure) return;
  let rows: LegacyRow[];
  try {
    rows = readLegacyDatabase(paths.home, path);
  } catch (error) {
    if (!(error instanceof ContinuumError)) throw error;
    writeMeta(store, 'legacy', failure);
    return core.notify({ type: 'message', level: 'warning', text: describeError(error) });
  }
  const imported = store.write(() => {
    if (readMeta(store, 'legacy') === 'imported') return undefined;
    writeMeta(store, 'legacy', 'imported');
    return importLegacyRows(core, rows);
  });
  if (!imported) return;
  const { added, refused } = imported;
  const held = refused.length > 0 ? ` "continuum review" shows the ${refused.length} that the gate held back.` : '';
  const text = `Imported ${plural(added, 'memory')} from Continuum 0.1; ${path} is left as it was.${held}`;
  core.notify({ type: 'message', level: 'info', text });
}
