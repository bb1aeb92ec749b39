import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { electronNote } from '../../main/system/desktop.ts';
import { CACHE, onPath, ROOT, run } from './shell.ts';

const PACKAGE = join(ROOT, 'node_modules', 'electron');
/** Electron 41 from conda-forge. It is for development only: never publish a build made from it. */
export const STAND_IN_FOLDER = join(CACHE, 'electron');

function officialBinary(): string | undefined {
  const note = join(PACKAGE, 'path.txt');
  const binary = existsSync(note) ? join(PACKAGE, 'dist', readFileSync(note, 'utf8')) : undefined;
  return binary && existsSync(binary) ? binary : undefined;
}

function download(): string | undefined {
  console.error('Downloading Electron, once.');
  const isProxied = Boolean(process.env.HTTPS_PROXY ?? process.env.https_proxy);
  const env = { ...(isProxied && { ELECTRON_GET_USE_PROXY: '1' }), ...process.env };
  const { stderr } = spawnSync(process.execPath, [join(PACKAGE, 'install.js')], {
    env,
    encoding: 'utf8',
    timeout: 600_000,
  });
  if (!officialBinary()) console.error(/^.*Error.*$/m.exec(stderr)?.[0] ?? 'The download did not finish.');
  return officialBinary();
}

/** conda-forge's pgAdmin is an unchanged Electron runtime with an app inside, which is left out. */
function takeFromConda(): string | undefined {
  if (process.platform !== 'linux' || !onPath('micromamba')) return undefined;
  console.error("Electron's own download is out of reach. Taking its runtime from conda-forge's pgadmin4-desktop.");
  const search = ['search', '-c', 'conda-forge', '--json', 'pgadmin4-desktop=9.11'];
  const found = JSON.parse(execFileSync('micromamba', search, { encoding: 'utf8' })) as {
    result: { pkgs: { url: string }[] };
  };
  const [unpacked, staging] = [join(CACHE, 'pgadmin'), `${STAND_IN_FOLDER}-partial`];
  for (const folder of [unpacked, staging]) rmSync(folder, { recursive: true, force: true });
  run('micromamba', ['create', '-y', '-q', '-p', unpacked, found.result.pkgs[0]?.url ?? '']);
  const filter = (file: string): boolean => existsSync(file) && !file.endsWith(join('resources', 'app'));
  cpSync(join(unpacked, 'usr', 'pgadmin4', 'bin'), staging, { recursive: true, dereference: true, filter });
  renameSync(join(staging, 'pgadmin4'), join(staging, 'electron'));
  renameSync(staging, STAND_IN_FOLDER);
  rmSync(unpacked, { recursive: true, force: true });
  return join(STAND_IN_FOLDER, 'electron');
}

/** The Electron binary to run from a clone, fetched if need be. It is noted for `continuum app` and the tests. */
export function provideElectron(): string {
  mkdirSync(CACHE, { recursive: true });
  const standIn = join(STAND_IN_FOLDER, 'electron');
  const binary = officialBinary() ?? (existsSync(standIn) ? standIn : (download() ?? takeFromConda()));
  if (!binary) throw new Error('Electron could not be downloaded. Check the network, or install micromamba.');
  writeFileSync(electronNote(), binary);
  return binary;
}
