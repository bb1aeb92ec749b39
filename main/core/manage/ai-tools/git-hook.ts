import { chmodSync, existsSync, lstatSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Output } from '../../../../shared/contract/index.ts';
import { ContinuumError } from '../../../../shared/errors.ts';
import { writeAtomically } from '../../../system/files.ts';
import type { Core } from '../../base/core/core.ts';
import { runGit } from '../../base/git/run.ts';
import { folderOf, meantProject } from '../../records/projects/here.ts';
import { launcherPath, refreshLauncher, shellQuote } from './launcher.ts';

const SHELL = /^#!.*\b(?:ba|da|z|k)?sh\b.*\n/;
const OURS = /^# continuum:begin.*\n[^]*?^# continuum:end\r?\n/m;
const SHEBANG = '#!/bin/sh\n';
/** The name that the user's own hook gets, where ours cannot be written into it. */
const ASIDE = 'pre-commit.own';
const RUNS_THEIRS = `exec "$(dirname "$0")/${ASIDE}" "$@"\n`;

/** A folder of hooks may be committed, so the usual place is not spelled out, and a computer without Continuum skips it. */
function ourLines({ paths }: Core, fail: boolean): string {
  const isUsual = paths.home === join(paths.user, '.continuum');
  const launcher = isUsual ? '"$HOME/.continuum/bin/continuum"' : shellQuote(launcherPath(paths));
  const run = `${launcher} check --staged --quiet${fail ? ' --fail || exit' : ' || true'}`;
  return `# continuum:begin. "continuum hooks off --git" takes this out.\nif [ -x ${launcher} ]; then ${run}; fi\n# continuum:end\n`;
}

async function hookFile(core: Core, named: string | undefined): Promise<string> {
  const project = meantProject(core, named);
  const dir = folderOf(core, project);
  if (!dir)
    throw new ContinuumError('not-found', `${project.name} has no work tree on this computer.`, 'Track a clone of it.');
  const hooks = resolve(dir, (await runGit({ dir, env: core.env }, ['rev-parse', '--git-path', 'hooks'])).trim());
  // Husky writes this folder anew at each install, and runs the hooks of the one above.
  return join(basename(hooks) === '_' ? dirname(hooks) : hooks, 'pre-commit');
}

function add(file: string, text: string | undefined, lines: string): void {
  const opening = text === undefined ? undefined : (SHELL.exec(text)?.[0] ?? (/^#!|\0/.test(text) ? undefined : ''));
  // A link leads to a file that others share.
  if (text !== undefined && opening !== undefined && !lstatSync(file).isSymbolicLink())
    return writeAtomically(file, opening + lines + text.slice(opening.length));
  mkdirSync(dirname(file), { recursive: true });
  if (text !== undefined && existsSync(join(dirname(file), ASIDE)))
    throw new ContinuumError('conflict', `${join(dirname(file), ASIDE)} is in the way.`, 'Rename it, and try again.');
  if (text !== undefined) renameSync(file, join(dirname(file), ASIDE));
  writeAtomically(file, SHEBANG + lines + (text === undefined ? '' : RUNS_THEIRS));
  chmodSync(file, 0o755);
}

function remove(file: string, rest: string): void {
  if (rest === SHEBANG) rmSync(file);
  else if (rest === SHEBANG + RUNS_THEIRS) renameSync(join(dirname(file), ASIDE), file);
  else writeAtomically(file, rest);
}

/** Puts the check before the user's own pre-commit hook, or takes it out and leaves that as it was. */
export async function switchGitHook(
  core: Core,
  { project, enabled, fail }: { project?: string; enabled?: boolean; fail: boolean },
): Promise<Output<'gitHook'>> {
  const file = await hookFile(core, project);
  const text = existsSync(file) ? readFileSync(file, 'utf8') : undefined;
  const isThere = text !== undefined && OURS.test(text);
  if (enabled) refreshLauncher(core);
  if (enabled && isThere)
    writeAtomically(
      file,
      text.replace(OURS, () => ourLines(core, fail)),
    );
  else if (enabled) add(file, text, ourLines(core, fail));
  else if (enabled === false && isThere) remove(file, text.replace(OURS, ''));
  return { file, enabled: enabled ?? isThere };
}
