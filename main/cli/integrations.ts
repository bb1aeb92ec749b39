import type { BugReport } from '../core/manage/ai-tools/bug-report.ts';
import { resolvePaths } from '../system/paths.ts';
import { logFailure } from '../system/log.ts';
import { Option, type Command } from 'commander';
import type { Output } from '../../shared/contract/index.ts';
import type { ChangedTool, Finding } from '../../shared/contract/integrations.ts';
import { toFailure } from '../../shared/errors.ts';
import { call, report, reporting, type Reporting } from './command.ts';
import { indent, paint, plain, table, warn } from './output.ts';

type Action = 'connect' | 'disconnect';

function formatProblem({ name, problem, snippet = '' }: ChangedTool, action: Action): string {
  const byHand =
    action === 'connect' ? `add this by hand:\n${indent(snippet.trimEnd())}` : 'take "continuum" out by hand.';
  return plain(`${name}: ${problem} Correct it and try again, or ${byHand}`);
}

export function formatChanges(tools: readonly ChangedTool[], action: Action): string {
  const lines = tools.map((tool) => {
    if (tool.problem) return formatProblem(tool, action);
    if (!tool.changed) return `${tool.name}: ${action === 'connect' ? 'already connected' : 'was not connected'}`;
    return plain(`${tool.name}: ${action}ed in ${tool.file}${tool.backup ? `\n  Backup: ${tool.backup}` : ''}`);
  });
  if (tools.some(({ changed }) => changed))
    lines.push('Restart each tool that is running, for the change to take effect.');
  const none =
    action === 'connect'
      ? 'No AI tool was found. "continuum tools" lists those that you can name.'
      : 'No AI tool is connected.';
  return lines.join('\n') || none;
}

async function change(action: Action, names: string[], options: Reporting): Promise<void> {
  const result = await call(action, { tools: names.length > 0 ? names : undefined });
  const failed = result.tools.filter(({ problem }) => problem);
  const done = result.tools.filter(({ problem }) => !problem);
  if (options.json || done.length > 0 || failed.length === 0)
    report(options, result, () => formatChanges(done, action));
  for (const tool of failed) warn(formatProblem(tool, action));
  if (failed.length > 0) process.exitCode = 1;
}

function formatFinding({ name, level, detail, remedy }: Finding): string {
  const colour = ({ ok: 'green', warning: 'yellow', failed: 'red' } as const)[level];
  return `${paint(colour, level.padEnd(7))}  ${plain(`${name}: ${detail}${remedy ? `\n         ${remedy}` : ''}`)}`;
}

/** A store that cannot be opened is a finding like any other. */
function unopened(error: unknown): Output<'doctor'> {
  logFailure('doctor', error);
  const { message, remedy } = toFailure(error);
  return { ok: false, checks: [{ name: 'Data', level: 'failed', detail: message, remedy }] };
}

function formatReport({ versions, system, checks, counts, log, modelStderr }: BugReport): string {
  const facts = (values: object): string[] =>
    Object.entries(values).flatMap(([name, value]) => (value === undefined ? [] : `${name}: ${value}`));
  const sections = {
    Versions: facts(versions),
    System: facts(system),
    Health: checks.map(formatFinding),
    Counts: facts(counts),
    'Recent log': log.map(plain),
    "The model's standard error": modelStderr.map(plain),
  };
  return Object.entries(sections)
    .map(([heading, lines]) => `${heading}\n${(lines.join('\n') || 'Nothing.').replace(/^/gm, '  ')}`)
    .join('\n\n');
}

async function printReport(options: Reporting, checks: readonly Finding[]): Promise<void> {
  const { bugReport } = await import('../core/manage/ai-tools/bug-report.ts');
  const status = await call('status', {}).catch(() => undefined);
  report(options, bugReport(resolvePaths(process.env), checks, status), formatReport);
}

const formatHooks = ({ enabled, file, problem }: Output<'hooks'>): string =>
  plain(problem ?? `Hooks for Claude Code are ${enabled ? `on, in ${file}` : 'off'}.`);

export function integrationCommands(program: Command): void {
  reporting(program, 'connect [tool...]', 'add Continuum to AI tools: those named, or all that are installed')
    .addOption(new Option('--hooks', 'also switch on the hooks for Claude Code'))
    .action(async (names: string[], options: Reporting & { hooks?: true }) => {
      await change('connect', names, options);
      if (options.hooks) warn(formatHooks(await call('hooks', { enabled: true })));
    });

  reporting(program, 'disconnect [tool...]', 'take Continuum out of AI tools: those named, or all').action(
    (names: string[], options: Reporting) => change('disconnect', names, options),
  );

  reporting(program, 'tools', 'the AI tools that can be connected, and their state').action(
    async (options: Reporting) =>
      report(options, await call('tools', {}), ({ tools }) =>
        table([
          ['Tool', 'State', 'Settings'],
          ...tools.map(({ id, installed, state, file }) => [id, installed ? state : 'not found', file]),
        ]),
      ),
  );

  const hooks = reporting(program, 'hooks', "hooks for Claude Code: a brief at the start, a file's gotchas at an edit");
  hooks
    .addArgument(hooks.createArgument('[state]', 'switch them').choices(['on', 'off']))
    .option('--git', "instead, a project's pre-commit hook, which checks what is staged")
    .option('--project <project>', 'with --git: by default, that of this folder')
    .option('--fail', 'with --git: stop the commit when there is a warning')
    .action(async (state: string | undefined, options: Reporting & { git?: true; project?: string; fail?: true }) => {
      if (options.git) {
        const hook = await call('gitHook', {
          project: options.project,
          fail: options.fail,
          enabled: state ? state === 'on' : undefined,
        });
        return report(options, hook, ({ enabled, file }) =>
          plain(`The check before each commit is ${enabled ? 'on' : 'off'} (${file}).`),
        );
      }
      const result = state ? await call('hooks', { enabled: state === 'on' }) : (await call('tools', {})).hooks;
      report(options, result, formatHooks);
    });

  reporting(program, 'doctor', 'check the set-up, and start each entry as its AI tool would')
    .option('--report', 'print what a bug report needs, with your folders and projects masked')
    .action(async (options: Reporting & { report?: true }) => {
      const result = await call('doctor', {}).catch(unopened);
      if (options.report) return printReport(options, result.checks);
      report(options, result, ({ checks }) => checks.map(formatFinding).join('\n'));
      if (!result.ok) process.exitCode = 1;
    });
}
