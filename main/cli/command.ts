import { InvalidArgumentError, type Command } from 'commander';
import type { Call } from '../../shared/contract/index.ts';
import type { Core } from '../core/base/core/core.ts';
import { plainJson, print, showNotice } from './output.ts';

let opened: Promise<Core> | undefined;

/** The core is opened by the first command that needs it, so `--help` works whatever state the data is in. */
export function sharedCore(): Promise<Core> {
  return (opened ??= import('../core/api/open.ts').then(({ openCore }) => openCore({ notify: showNotice })));
}

export async function closeSharedCore(): Promise<void> {
  const core = await opened?.catch(() => undefined);
  opened = undefined;
  if (core) (await import('../core/base/core/open.ts')).closeCore(core);
}

export const call: Call = async (name, input) =>
  (await import('../core/api/call.ts')).call(await sharedCore(), name, input);

/** A subcommand that reports, and so has `--json`. */
export function reporting(parent: Command, usage: string, description: string): Command {
  return parent.command(usage).description(description).option('--json', 'print the result as JSON');
}

export interface Reporting {
  readonly json?: boolean;
}

export function report<T>({ json }: Reporting, result: T, format: (result: T) => string): void {
  print(json ? plainJson(JSON.stringify(result, null, 2)) : format(result));
}

export function wholeNumber(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

/** The named project, else that of the working directory, else none, which is all of them. */
export async function projectOf({ project }: { readonly project?: string }): Promise<string | undefined> {
  if (project !== undefined) return project;
  const core = await sharedCore();
  return (await import('../core/records/projects/resolve.ts')).projectAt(core, core.cwd)?.id;
}
