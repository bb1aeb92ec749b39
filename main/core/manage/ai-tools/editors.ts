import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Editor } from '../../../../shared/contract/integrations.ts';
import { EXTENSION_ID, VSIX } from '../../../../shared/editor.ts';
import { ContinuumError } from '../../../../shared/errors.ts';
import { VERSION } from '../../../../shared/version.ts';
import { writeAtomically } from '../../../system/files.ts';
import { packageRoot } from '../../../system/paths.ts';
import type { Core } from '../../base/core/core.ts';
import { findExecutable } from '../../base/process/find.ts';
import { runProgram } from '../../base/process/run.ts';
import { launcherPath, refreshLauncher } from './launcher.ts';

interface Spec {
  readonly id: string;
  readonly name: string;
  /** In the user's home, the folder that has `extensions`. */
  readonly data: string;
  /** On macOS its command is not on the PATH until the user puts it there. */
  readonly app?: string;
}

const EDITORS: readonly Spec[] = [
  { id: 'code', name: 'VS Code', data: '.vscode', app: 'Visual Studio Code' },
  { id: 'code-insiders', name: 'VS Code Insiders', data: '.vscode-insiders', app: 'Visual Studio Code - Insiders' },
  { id: 'codium', name: 'VSCodium', data: '.vscode-oss', app: 'VSCodium' },
  { id: 'cursor', name: 'Cursor', data: '.cursor', app: 'Cursor' },
  { id: 'windsurf', name: 'Windsurf', data: '.windsurf', app: 'Windsurf' },
  { id: 'code-server', name: 'code-server', data: '.local/share/code-server' },
];

function commandOf({ env, paths }: Core, { id, app }: Spec): string | undefined {
  const folders = app && process.platform === 'darwin' ? ['/Applications', join(paths.user, 'Applications')] : [];
  return findExecutable(
    id,
    env,
    folders.map((folder) => join(folder, `${app}.app`, 'Contents/Resources/app/bin')),
  );
}

/** From the editor's own list, since asking its command takes seconds. */
function installedVersion({ paths }: Core, { data }: Spec): string | undefined {
  try {
    const list = readFileSync(join(paths.user, data, 'extensions', 'extensions.json'), 'utf8');
    const entries = JSON.parse(list) as { identifier: { id: string }; version: string }[];
    return entries.find(({ identifier }) => identifier.id === EXTENSION_ID)?.version;
  } catch {
    return undefined;
  }
}

function describeEditor(core: Core, spec: Spec): Editor {
  const version = installedVersion(core, spec);
  const extension = version === undefined ? 'absent' : version === VERSION ? 'installed' : 'outdated';
  return { id: spec.id, name: spec.name, found: commandOf(core, spec) !== undefined, extension };
}

export const listEditors = (core: Core): Editor[] => EDITORS.map((spec) => describeEditor(core, spec));

function requireEditor(given: string): Spec {
  const spec = EDITORS.find(({ id, name }) =>
    [id, name.toLowerCase().replaceAll(' ', '')].includes(given.toLowerCase().replaceAll(' ', '')),
  );
  if (spec) return spec;
  const remedy = `Give one of ${EDITORS.map(({ id }) => id).join(', ')}. Other editors start "continuum lsp".`;
  throw new ContinuumError('not-found', `"${given}" is not VS Code or one of its forks.`, remedy);
}

/** An editor cannot read inside the app's archive, so it is given a copy. */
export function provideVsix(core: Core): string {
  refreshLauncher(core);
  const file = join(dirname(launcherPath(core.paths)), VSIX);
  writeAtomically(file, readFileSync(join(packageRoot(), 'dist', VSIX)));
  return file;
}

/** What went wrong, if anything. */
async function runEditor(core: Core, spec: Spec, args: readonly string[]): Promise<string | undefined> {
  const command = commandOf(core, spec);
  if (!command) return `${spec.name}: its command "${spec.id}" is not on the PATH.`;
  const { ELECTRON_RUN_AS_NODE, ...env } = core.env;
  const { ok, stderr, stdout } = await runProgram(command, args, { cwd: core.paths.user, env });
  return ok
    ? undefined
    : `${spec.name}: ${(stderr.trim() || stdout.toString().trim()).slice(-400) || 'its command failed.'}`;
}

/** One editor's failure does not keep the others from their turn. */
export async function switchExtension(
  core: Core,
  names: readonly string[] | undefined,
  installed: boolean,
): Promise<Editor[]> {
  const named = names?.map(requireEditor);
  const specs = [
    ...new Set(named ?? EDITORS.filter((spec) => commandOf(core, spec) && (installed || installedVersion(core, spec)))),
  ];
  const vsix = installed ? provideVsix(core) : undefined;
  const remedy = vsix
    ? `In the editor, run "Extensions: Install from VSIX" and choose ${vsix}.`
    : "Uninstall it in the editor's list of extensions.";
  if (vsix && specs.length === 0)
    throw new ContinuumError('not-found', 'Neither VS Code nor one of its forks was found.', remedy);
  const args = vsix ? ['--install-extension', vsix, '--force'] : ['--uninstall-extension', EXTENSION_ID];
  const problems = (await Promise.all(specs.map((spec) => runEditor(core, spec, args)))).filter(Boolean);
  if (problems.length > 0) throw new ContinuumError('unavailable', problems.join('\n'), remedy);
  return specs.map((spec) => ({ ...describeEditor(core, spec), extension: installed ? 'installed' : 'absent' }));
}
