import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { unpack } from '../main/core/base/log/pack.ts';
import { compact } from '../main/core/base/store/migrations/016-compact.ts';
import { MIGRATIONS } from '../main/core/base/store/migrations/index.ts';

/** A store of an earlier schema that holds the log of a present one. */
export function writeOldStore(home: string, version: number, source: string) {
  mkdirSync(home, { recursive: true });
  const db = new Database(join(home, 'continuum.db'));
  db.transaction(() => MIGRATIONS.slice(0, version).forEach((migration) => db.exec(migration)))();
  db.pragma(`user_version = ${version}`);
  db.prepare('ATTACH ? AS source').run(source);
  for (const table of ['events', 'chains', 'anchors']) db.exec(`INSERT INTO ${table} SELECT * FROM source.${table}`);
  db.function('unpack', (payload: string) => unpack(payload));
  if (version <= MIGRATIONS.indexOf(compact))
    db.exec('UPDATE events SET payload = unpack(payload) WHERE payload IS NOT NULL');
  db.exec("INSERT INTO meta VALUES ('rebuild', 'due')");
  db.close();
}
