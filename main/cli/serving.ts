import { logFailure } from '../system/log.ts';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { text as readAll } from 'node:stream/consumers';
import type { Command } from 'commander';
import type { Input, Output } from '../../shared/contract/index.ts';
import type { TestResult } from '../../shared/contract/serving.ts';
import { describeError } from '../../shared/errors.ts';
import { plural } from '../../shared/format.ts';
import { call, projectOf, report, reporting, sharedCore, wholeNumber, type Reporting } from './command.ts';
import { integrationCommands } from './integrations.ts';
import { formatMemories, indent, paint, plain, print, warn } from './output.ts';
import { tokenCommands } from './tokens.ts';

/** A path that exists from here is meant from here; any other, from the top of the project. */
const fromHere = (files: string[] | undefined): string[] | undefined =>
  files?.map((file) => (existsSync(file) ? resolve(file) : file));

function formatTest({ name, passed, failures }: TestResult): string {
  const verdict = passed ? paint('green', 'pass') : paint('red', 'FAIL');
  return [`${verdict}  ${plain(name)}`, ...failures.map((failure) => indent(failure, '      '))].join('\n');
}

function formatAblation({ memory, removed, added, before, after, tests }: Output<'ablate'>): string {
  const part = (heading: string, body: string): string => `${paint('bold', heading)}\n${body}`;
  const packet =
    removed.length + added.length === 0
      ? [`The packet is the same without ${memory.id}.`]
      : [
          part('Leaves the packet', formatMemories(removed, 'Nothing.')),
          part('Enters the packet', formatMemories(added, 'Nothing.')),
          `The packet goes from ${before.tokens} to ${after.tokens} tokens.`,
        ];
  if (!tests) return [...packet, 'The project has no memory tests.'].join('\n\n');
  const heading = `${tests.broken.length} of ${plural(tests.total, 'memory test')} would break.`;
  return [...packet, [heading, ...tests.broken.map(formatTest)].join('\n')].join('\n\n');
}

function formatServed({ time, client, task, text, tokens }: Output<'packets'>['packets'][number]): string {
  const facts = [time.slice(0, 19).replace('T', ' '), client, task ?? 'brief', plural(tokens, 'token')];
  return `${paint('bold', facts.join(' · '))}\n${indent(text)}`;
}

/** A hook must never stand in the way of the user's work, so whatever goes wrong, it exits 0. */
async function runHook(): Promise<void> {
  try {
    const event: unknown = JSON.parse(await readAll(process.stdin));
    const answer = await (await import('../core/answer/context/hook.ts')).answerHook(await sharedCore(), event);
    if (answer) print(answer);
  } catch (error) {
    logFailure('hook', error);
    warn(`continuum hook: ${describeError(error)}`);
  }
}

function packetCommands(program: Command): void {
  reporting(program, 'packet', "context for a task or files; with neither, the project's brief")
    .option('--task <text>', 'what is to be done')
    .option('--files <path...>', 'the files that it touches')
    .option('--project <project>', 'by default, that of this folder, else all')
    .option('--budget <tokens>', 'at most this many tokens (1500)', wholeNumber)
    .option('--limit <n>', 'at most this many memories (15)', wholeNumber)
    .action(async (options: Reporting & Input<'context'>) => {
      const request = {
        ...options,
        project: await projectOf(options),
        files: fromHere(options.files),
        client: 'command line',
      };
      report(options, await call('context', request), ({ text }) => plain(text));
    });

  reporting(program, 'packets', 'the last packets that AI tools were given')
    .option('--limit <n>', 'at most this many (5)', wholeNumber)
    .action(async (options: Reporting & Input<'packets'>) =>
      report(
        options,
        await call('packets', { limit: options.limit ?? 5 }),
        ({ packets }) => packets.map(formatServed).join('\n\n') || 'No packet has been served yet.',
      ),
    );
}

function testCommands(program: Command): void {
  reporting(program, 'test [file]', 'run the memory tests in continuum.tests.json; exits with 1 if one fails')
    .option('--project <project>', 'by default, that of this folder')
    .addHelpText(
      'after',
      '\nThe file:\n  {"tests": [{"task": "add a sandbox", "must": ["E2B"], "mustNot": ["use Docker"]}]}',
    )
    .action(async (file: string | undefined, options: Reporting & Input<'memoryTests'>) => {
      const run = await call('memoryTests', { ...options, file });
      report(options, run, ({ results, passed, failed }) =>
        [...results.map(formatTest), `\n${passed} passed, ${failed} failed.`].join('\n'),
      );
      if (run.failed > 0) process.exitCode = 1;
    });

  reporting(program, 'ablate <id>', 'what changes in a packet, and which memory tests fail, without one memory')
    .requiredOption('--task <text>', 'the task of the packet')
    .option('--files <path...>', 'the files that it touches')
    .option('--project <project>', "by default, the memory's own")
    .option('--budget <tokens>', 'at most this many tokens (1500)', wholeNumber)
    .option('--file <file>', 'the memory tests, if not continuum.tests.json')
    .action(async (id: string, options: Reporting & Input<'ablate'>) =>
      report(options, await call('ablate', { ...options, id, files: fromHere(options.files) }), formatAblation),
    );
}

export function servingCommands(program: Command): void {
  integrationCommands(program);
  packetCommands(program);
  testCommands(program);
  reporting(program, 'snapshot [project]', 'write CONTINUUM.md at the top of a project')
    .option('--print', 'print it and write nothing')
    .action(async (project: string | undefined, options: Reporting & { print?: true }) =>
      report(options, await call('snapshot', { project, write: !options.print }), ({ path, text, changed }) => {
        if (options.print) return plain(text.trimEnd());
        return changed ? `Wrote ${path}.` : `${path} is up to date.`;
      }),
    );
  tokenCommands(program);
  program
    .command('hook', { hidden: true })
    .description('answer a hook of Claude Code')
    .allowUnknownOption()
    .allowExcessArguments()
    .action(runHook);
}
