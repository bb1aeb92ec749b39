import { spawnSync, type SpawnSyncOptions } from 'node:child_process';
import { onPath, run } from './shell.ts';

/** Debian packages, each with a library or a program that shows that it is there. */
export const ELECTRON_NEEDS = {
  'libgtk-3-0': 'libgtk-3.so.0',
  libnss3: 'libnss3.so',
  libasound2: 'libasound.so.2',
  libgbm1: 'libgbm.so.1',
};
export const DESKTOP_TESTS_NEED = {
  ...ELECTRON_NEEDS,
  xvfb: 'Xvfb',
  openbox: 'openbox',
  trayer: 'trayer',
  xdotool: 'xdotool',
  'tesseract-ocr': 'tesseract',
  procps: 'ps',
  chromium: 'chromium',
};

/** Installs what is missing when that needs no password, as in a container. Returns what is still missing. */
export function provideSystemPackages(needs: Readonly<Record<string, string>>): string[] {
  const libraries = spawnSync('/sbin/ldconfig', ['-p'], { encoding: 'utf8' }).stdout as string | null;
  const isThere = (sign: string): boolean =>
    sign.includes('.so') ? (libraries?.includes(sign) ?? true) : onPath(sign);
  const missing = Object.entries(needs).flatMap(([name, sign]) => (isThere(sign) ? [] : name));
  if (missing.length === 0 || process.getuid?.() !== 0 || !onPath('apt-get')) return missing;
  console.error(`Installing ${missing.join(', ')}.`);
  const options: SpawnSyncOptions = {
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    stdio: ['ignore', 'ignore', 2],
  };
  run('apt-get', ['update', '-qq'], options);
  run('apt-get', ['install', '-y', '-qq', '--no-install-recommends', 'fonts-dejavu-core', ...missing], options);
  return [];
}
