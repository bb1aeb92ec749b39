import type { Command } from 'commander';
import type { Erasure } from '../../shared/contract/erasing.ts';
import { describeErasure, hiddenLength, isNothing } from '../../shared/erasure.ts';
import { ContinuumError } from '../../shared/errors.ts';
import { clip, plural } from '../../shared/format.ts';
import { call, report, reporting, type Reporting } from './command.ts';
import { indent, warn } from './output.ts';

interface Options extends Reporting {
  readonly yes?: true;
  readonly dryRun?: true;
}

const asking = (command: Command): Command =>
  command.option('--yes', 'do not ask first').option('--dry-run', 'only show what would be erased');

const section = (title: string, lines: readonly string[]): string[] =>
  lines.length > 0 ? [title, indent(lines.join('\n'))] : [];

function lines({ count, first }: Erasure['memories']): string[] {
  const rows = first.map((memory) =>
    [memory.id, clip(memory.text.replace(/\s+/g, ' '), 200), hiddenLength(memory)].filter(Boolean).join('  '),
  );
  return rows.length > 0 && count > rows.length ? [...rows, `and ${count - rows.length} more`] : rows;
}

function formatErasure(verb: string, erasure: Erasure): string {
  return [
    `${verb} ${describeErasure(erasure)}.`,
    ...lines(erasure.memories).map((line) => indent(line)),
    ...section(`The same words go from ${plural(erasure.shortened.count, 'other memory')}:`, lines(erasure.shortened)),
    ...section('Copies may remain in:', erasure.copies),
  ].join('\n');
}

/** Shows what would go, and asks. Without a terminal, `mustAsk` makes that an error. */
async function confirm(what: string, { yes }: Options, mustAsk: boolean): Promise<void> {
  if (yes || (!process.stdin.isTTY && !mustAsk)) return;
  warn(what);
  if (!process.stdin.isTTY) throw new ContinuumError('invalid-input', 'Nothing was erased.', 'Add --yes to go ahead.');
  const { confirm: ask } = await import('@clack/prompts');
  if ((await ask({ message: 'Erase it?', initialValue: false, output: process.stderr })) !== true)
    throw new ContinuumError('invalid-input', 'Nothing was erased.');
}

async function forgetMemory(id: string, options: Options): Promise<void> {
  if (options.dryRun || !options.yes) {
    const preview = await call('forgetPreview', { id });
    const part = preview.partOf ? `${id} is part of ${preview.partOf}, and that whole memory goes with it.\n` : '';
    const what = part + formatErasure('This erases', preview);
    if (options.dryRun) return report(options, preview, () => what);
    await confirm(what, options, preview.partOf !== undefined);
  }
  report(options, await call('forget', { id }), ({ erased, copies }) =>
    [`Forgot ${id}.`, ...(erased ? [formatErasure('Erased', { ...erased, copies })] : [])].join('\n'),
  );
}

async function forgetEntry(id: string, options: Options): Promise<void> {
  const entry = (await call('journalChain', { id })).entries.find((each) => each.id === id);
  const what = `This erases 1 journal entry.\n${indent(entry?.text ?? '')}`;
  if (options.dryRun) return report(options, entry, () => what);
  await confirm(what, options, false);
  report(options, await call('forgetEntry', { id }), ({ copies }) =>
    [`Forgot ${id}.`, ...section('Copies may remain in:', copies)].join('\n'),
  );
}

async function forgetConversation(id: string, options: Options): Promise<void> {
  const preview = await call('forgetConversationPreview', { id });
  const what = formatErasure('This erases', preview);
  if (options.dryRun) return report(options, preview, () => what);
  await confirm(what, options, false);
  report(options, await call('forgetConversation', { id }), (erased) =>
    formatErasure('Forgot the conversation:', erased),
  );
}

async function forgetProject(project: string, options: Options): Promise<void> {
  const preview = await call('forgetProjectPreview', { project });
  const what = [
    formatErasure(`This erases ${preview.name}, here and on the computers that sync with this one:`, preview),
    ...section('It stops tracking, and does not touch:', preview.folders),
  ].join('\n');
  if (options.dryRun) return report(options, preview, () => what);
  await confirm(what, options, true);
  report(options, await call('forgetProject', { project }), (erased) =>
    formatErasure(`Forgot ${erased.name}:`, erased),
  );
}

async function ignore(patterns: string[], options: Options & { remove?: true }): Promise<void> {
  const before = (await call('settings', {})).ignore;
  if (patterns.length === 0)
    return report(options, { ignore: before }, () => before.join('\n') || 'Nothing is ignored.');
  const unknown = options.remove && patterns.find((pattern) => !before.includes(pattern));
  if (unknown) throw new ContinuumError('not-found', `${unknown} is not ignored.`, '"continuum ignore" lists what is.');
  const after = options.remove
    ? before.filter((each) => !patterns.includes(each))
    : [...new Set([...before, ...patterns])];
  const preview = await call('ignorePreview', { ignore: after });
  if (preview.problems.length > 0) throw new ContinuumError('invalid-input', preview.problems.join(' '));
  const what = formatErasure('This erases', preview);
  if (options.dryRun) return report(options, preview, () => what);
  if (!isNothing(preview)) await confirm(what, options, true);
  const saved = await call('configure', { changes: { ignore: after } });
  const done = `${options.remove ? 'No longer ignoring' : 'Ignoring'} ${patterns.join(', ')}.`;
  report(options, { ...preview, ignore: saved.ignore }, () =>
    isNothing(preview) ? done : `${done}\n${formatErasure('Erased', preview)}`,
  );
}

export function forgetCommands(program: Command): void {
  asking(
    reporting(program, 'forget [id]', 'erase a memory, a journal entry, a conversation or a whole project for good'),
  )
    .option('--project <project>', 'erase this whole project, and stop tracking it')
    .option('--conversation <id>', 'erase all that is kept of this conversation, and never read it again')
    .action((id: string | undefined, options: Options & { project?: string; conversation?: string }) => {
      const { project, conversation } = options;
      if ([id, project, conversation].filter(Boolean).length === 1) {
        if (id) return (id.startsWith('j_') ? forgetEntry : forgetMemory)(id, options);
        if (project) return forgetProject(project, options);
        if (conversation) return forgetConversation(conversation, options);
      }
      throw new ContinuumError(
        'invalid-input',
        'Say what to forget.',
        'Give one of an id, --conversation and --project.',
      );
    });

  asking(reporting(program, 'ignore [pattern...]', 'never read these paths, and erase what was read from them'))
    .option('--remove', 'read them again')
    .action(ignore);
}
