import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gunzipSync } from 'node:zlib';
import Database from 'better-sqlite3';
import { NEUTRAL, RELEASES, REMOTES, type Said } from '../scripts/releases/fixtures.ts';
import { openRepo, tempDir } from './repo.ts';
import { createHome, createSandbox } from './sandbox.ts';

export const RELEASE_NAMES = readdirSync(RELEASES, { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => name);

/** Moves the paths that a store keeps about its computer. The log is left alone, since it is hashed. */
function relocateStore(file: string, place: string) {
  const db = new Database(file);
  const columns = db.prepare<[], { owner: string; name: string }>(
    `SELECT t.name AS owner, c.name FROM pragma_table_list t, pragma_table_info(t.name) c
     WHERE t.type = 'table' AND c.type = 'TEXT' AND t.name NOT IN ('events', 'sqlite_schema', 'sqlite_temp_schema')`,
  );
  for (const { owner, name } of columns.all()) {
    const update = `UPDATE "${owner}" SET "${name}" = replace("${name}", @from, @to) WHERE instr("${name}", @from)`;
    db.prepare(update).run({ from: NEUTRAL, to: place });
  }
  db.close();
}

/** What a release wrote, with working copies of its repository and its remotes. */
export function openRelease(name: string) {
  const file = (...path: string[]) => join(RELEASES, name, ...path);
  const place = tempDir();
  const clone = (...args: string[]) => execFileSync('git', ['clone', '-q', '-b', 'main', ...args], { cwd: place });
  for (const remote of ['personal', 'encrypted', 'team']) clone('--bare', file(`${remote}.bundle`), `${remote}.git`);
  clone(file('shop.bundle'), 'shop');
  const shop = openRepo(join(place, 'shop'));
  shop.git('remote', 'remove', 'origin');

  /** Unpacks the data folder into `home`, or those of its files that match. */
  function unpack(home: string, only = /./) {
    for (const entry of readdirSync(file('data'), { recursive: true, withFileTypes: true })) {
      const source = join(entry.parentPath, entry.name);
      const target = join(home, relative(file('data'), source).replace(/\.gz$/, ''));
      if (!entry.isFile() || !only.test(entry.name)) continue;
      mkdirSync(dirname(target), { recursive: true, mode: 0o700 });
      writeFileSync(target, gunzipSync(readFileSync(source)));
      if (entry.name === 'continuum.db.gz') relocateStore(target, place);
      if (entry.name === 'config.json.gz') relocateSettings(home);
    }
  }

  function relocateSettings(home: string) {
    const path = join(home, 'config.json');
    writeFileSync(path, readFileSync(path, 'utf8').replaceAll(NEUTRAL, JSON.stringify(place).slice(1, -1)));
  }

  /** Today's Continuum, on a data folder that `prepare` has filled. */
  function computer(prepare?: (home: string) => void, clock: { now?: () => number } = {}) {
    const home = createHome();
    const config = `[user]\nname = Dev\nemail = dev@example.com\n[url "${pathToFileURL(place)}/"]\ninsteadOf = ${REMOTES}\n`;
    writeFileSync(join(home.user, '.gitconfig'), config);
    prepare?.(home.home);
    return { ...createSandbox({ env: home.env, cwd: home.user, ...clock }), ...home };
  }

  const said: Said = JSON.parse(readFileSync(file('said.json'), 'utf8'));
  return { file, said, shop, unpack, relocateSettings, computer };
}
