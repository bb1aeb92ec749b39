// Packages the app for this system: the installers, or with --dir only the unpacked app.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { buildAll } from '../lib/bundle.ts';
import { provideElectron, STAND_IN_FOLDER } from '../lib/electron.ts';
import { MODELS, provideModel } from '../lib/model.ts';
import { ROOT, runTool } from '../lib/shell.ts';
import { stage } from '../lib/stage.ts';
import { layoutOf } from '../lib/targets.ts';

const { values: options } = parseArgs({
  options: {
    dir: { type: 'boolean' },
    // Package `dist/` as it is. The tests do, since others are running from it.
    'no-build': { type: 'boolean' },
    // The project's address, which a deb must name.
    homepage: { type: 'string' },
    // Installers to try and not to publish, which the stand-in for Electron will do for. Their names say so.
    trial: { type: 'boolean' },
  },
});
const layout = layoutOf(process);
const standIn = provideElectron().startsWith(STAND_IN_FOLDER);
if (standIn && !options.dir && !options.trial) {
  throw new Error(
    'Installers need the official Electron, which could not be downloaded. "npm run package:dir" and --trial work without it.',
  );
}
if (!options.dir && !options.homepage && process.platform === 'linux') {
  throw new Error('A deb must name a home page. Run "npm run package -- --homepage URL".');
}

if (!options['no-build']) {
  await buildAll();
  await provideModel();
}
stage(
  { root: ROOT, models: MODELS, system: join(process.env.SystemRoot ?? '', 'System32') },
  process,
  join(ROOT, 'release', 'stage'),
);

const electron = standIn ? STAND_IN_FOLDER : join(ROOT, 'node_modules', 'electron', 'dist');
const settings = {
  electronDist: electron,
  electronVersion: readFileSync(join(electron, 'version'), 'utf8').trim().replace(/^v/, ''),
  ...(options.homepage && { 'extraMetadata.homepage': options.homepage }),
  ...(options.trial && { artifactName: 'Continuum-not-for-release-${os}-${arch}.${ext}', 'deb.compression': 'gz' }),
  // Apple silicon runs nothing unsigned, so without a certificate the signature is an ad-hoc one.
  ...(process.platform === 'darwin' && !process.env.CSC_LINK && !process.env.CSC_NAME && { 'mac.identity': '-' }),
};
runTool(
  'electron-builder',
  'electron-builder',
  [
    ...layout.switches,
    ...(options.dir ? ['--dir'] : []),
    '--publish=never',
    ...Object.entries(settings).map(([key, value]) => `--config.${key}=${value}`),
  ],
  { env: { ...process.env, NO_UPDATE_NOTIFIER: '1' } },
);
console.error(`The app is in ${join('release', layout.folder)}.`);
if (standIn)
  console.error('It was made from a stand-in for Electron: use it for development only, and never publish it.');
