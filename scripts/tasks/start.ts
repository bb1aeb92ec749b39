import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { hasDisplay, sandboxArguments } from '../../main/system/desktop.ts';
import { buildAll } from '../lib/bundle.ts';
import { provideElectron } from '../lib/electron.ts';
import { ROOT } from '../lib/shell.ts';
import { ELECTRON_NEEDS, provideSystemPackages } from '../lib/system-packages.ts';

function command(): [string, string[]] {
  if (!hasDisplay(process.env)) {
    console.error(
      'There is no display, so Continuum runs headless. Use it from another terminal with scripts/continuum.cjs.',
    );
    return [process.execPath, [join(ROOT, 'dist', 'cli.js'), 'start']];
  }
  const missing = process.platform === 'linux' ? provideSystemPackages(ELECTRON_NEEDS) : [];
  if (missing.length > 0) throw new Error(`Electron needs ${missing.join(', ')}. Install them and try again.`);
  const electron = provideElectron();
  console.error('Continuum is in the tray. Ctrl+C quits it.');
  return [electron, [...sandboxArguments(), ROOT]];
}

await buildAll();
const { ELECTRON_RUN_AS_NODE, ...env } = process.env;
const child = spawn(...command(), { stdio: 'inherit', env });
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => child.kill(signal));
child.on('exit', (code) => process.exit(code ?? 0));
