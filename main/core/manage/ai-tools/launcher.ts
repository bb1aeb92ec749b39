import { chmodSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { LAUNCH_FILE } from '../../../../shared/editor.ts';
import { appBinary, inAppImage, NO_SANDBOX, ownAppImage } from '../../../system/desktop.ts';
import { writeAtomically } from '../../../system/files.ts';
import { entryScript, packageRoot, type Paths } from '../../../system/paths.ts';
import type { Core } from '../../base/core/core.ts';

/** How another program starts Continuum. */
export interface Launch {
  readonly command: string;
  readonly args: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
}

export function shellQuote(word: string): string {
  return `'${word.replaceAll("'", `'\\''`)}'`;
}

export function launcherPath({ home }: Paths): string {
  return join(home, 'bin', 'continuum');
}

export function launchOf(paths: Paths, args: readonly string[], platform = process.platform): Launch {
  const launcher = launcherPath(paths);
  // Clients on Windows start no shell, so the entry names the runtime itself.
  if (platform === 'win32') {
    const env = process.versions.electron ? { env: { ELECTRON_RUN_AS_NODE: '1' } } : {};
    return { command: process.execPath, args: [`${launcher}.cjs`, ...args], ...env };
  }
  // Some clients split a command at its spaces, but none splits an argument.
  return /\s/.test(launcher) ? { command: '/bin/sh', args: [launcher, ...args] } : { command: launcher, args };
}

const NOTICE = 'Written by Continuum at each start, so that AI tools find it after an upgrade.';

export function shellLauncher(
  { paths, env }: Pick<Core, 'paths' | 'env'>,
  isElectron = 'electron' in process.versions,
): string {
  const script = [shellQuote(`${launcherPath(paths)}.cjs`), ...(isElectron && ownAppImage(env) ? [NO_SANDBOX] : [])];
  return `#!/bin/sh
# ${NOTICE}
runtime=${shellQuote(isElectron ? appBinary(env) : process.execPath)}
[ -x "$runtime" ] || runtime=node
${isElectron ? 'ELECTRON_RUN_AS_NODE=1 ' : ''}exec "$runtime" ${script.join(' ')} "$@"
`;
}

/** Clients strip the environment, so the launcher itself knows where the data is. */
function scriptLauncher({ paths, env }: Pick<Core, 'paths' | 'env'>): string {
  const quoted = JSON.stringify;
  const entry =
    process.versions.electron && ownAppImage(env) ? inAppImage(entryScript('cli')) : quoted(entryScript('cli'));
  return `// ${NOTICE}
process.env.CONTINUUM_HOME = ${quoted(paths.home)};
process.env.CONTINUUM_MODELS = ${quoted(paths.models)};
if (process.argv[2] === ${quoted(NO_SANDBOX)}) process.argv.splice(2, 1);
var entry = ${entry};
if (!require('fs').existsSync(entry)) {
  console.error('Continuum is no longer at ' + entry + '. Open the app, or run "continuum connect".');
  process.exit(1);
} else if (process.versions.electron || parseInt(process.versions.node, 10) >= ${parseInt(process.versions.node, 10)}) {
  require('module').enableCompileCache(${quoted(join(paths.home, 'bin', 'cache'))});
  import(require('url').pathToFileURL(entry).href);
} else require(${quoted(join(packageRoot(), 'scripts', 'continuum.cjs'))});
`;
}

/** Points the launcher at the Continuum that is running now. */
export function refreshLauncher(core: Pick<Core, 'paths' | 'env'>): void {
  const launcher = launcherPath(core.paths);
  mkdirSync(dirname(launcher), { recursive: true, mode: 0o700 });
  for (const [path, text] of [
    [`${launcher}.cjs`, scriptLauncher(core)],
    [launcher, shellLauncher(core)],
    [join(dirname(launcher), LAUNCH_FILE), JSON.stringify(launchOf(core.paths, ['lsp']))],
  ] as const) {
    if (!existsSync(path) || readFileSync(path, 'utf8') !== text) writeAtomically(path, text);
    chmodSync(path, 0o700);
  }
}
