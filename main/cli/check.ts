import { text as readAll } from 'node:stream/consumers';
import { Option, type Command } from 'commander';
import { ContinuumError } from '../../shared/errors.ts';
import { asMarkdown, asSarif, asText, hasFindings } from './check-formats.ts';
import { call, projectOf, report, reporting, type Reporting } from './command.ts';
import { warn } from './output.ts';

interface Options extends Reporting {
  readonly project?: string;
  readonly staged?: true;
  readonly diff?: string;
  readonly format?: 'text' | 'markdown' | 'sarif';
  readonly quiet?: true;
  readonly fail?: true;
  readonly dismiss?: string;
  readonly restore?: string;
}

async function check(words: string[], options: Options): Promise<void> {
  const { staged, diff, format, dismiss, restore } = options;
  const warning = dismiss ?? restore;
  if (warning !== undefined) {
    const result = await call('dismissWarning', { warning, dismissed: dismiss !== undefined });
    return report(options, result, ({ dismissed }) =>
      dismissed ? `Dismissed. "check --restore ${warning}" brings it back.` : 'It warns again.',
    );
  }
  if ([words.length > 0, staged, diff !== undefined].filter(Boolean).length !== 1)
    throw new ContinuumError(
      'invalid-input',
      'A check takes one thing.',
      'Give a plan in words, --staged, or --diff RANGE.',
    );
  const plan = words.join(' ') === '-' ? await readAll(process.stdin) : words.join(' ');
  const subject =
    words.length > 0 ? { plan } : diff === '-' ? { diff: await readAll(process.stdin) } : { staged, range: diff };
  const verdict = await call('check', { ...subject, project: await projectOf(options) });
  if (options.fail && hasFindings(verdict)) process.exitCode = 1;
  if (options.quiet && !hasFindings(verdict)) return;
  if (verdict.note) warn(verdict.note);
  report(
    options,
    verdict,
    format === 'sarif'
      ? asSarif
      : format === 'markdown'
        ? asMarkdown
        : () => asText(verdict, words.length > 0 ? 'plan' : 'change'),
  );
}

export function checkCommands(program: Command): void {
  reporting(program, 'check [plan...]', 'what a plan or a change runs into; "-" reads the plan from standard input')
    .option('--staged', 'check what is staged')
    .option('--diff <range>', 'check a range such as main...HEAD, one commit, or with "-" a diff on standard input')
    .option('--project <project>', 'by default, that of this folder, else all')
    .addOption(new Option('--format <format>', 'for CI').choices(['text', 'markdown', 'sarif']).conflicts('json'))
    .option('--quiet', 'print nothing unless there is a warning')
    .option('--fail', 'exit with 1 if there is any')
    .option('--dismiss <warning>', 'never give this warning again')
    .option('--restore <warning>', 'undo that')
    .action(check);
}
