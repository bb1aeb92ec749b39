import { Command } from 'commander';
import { describeError } from '../../shared/errors.ts';
import { VERSION } from '../../shared/version.ts';
import { logFailure } from '../system/log.ts';
import { closeSharedCore } from './command.ts';
import { durabilityCommands } from './durability.ts';
import { evolutionCommands } from './evolution.ts';
import { forgetCommands } from './forget.ts';
import { insightCommands } from './insights.ts';
import { memoryCommands } from './memories.ts';
import { warn } from './output.ts';
import { projectCommands } from './projects.ts';
import { servingCommands } from './serving.ts';
import { sourceCommands } from './sources.ts';
import { startCommands } from './start.ts';

const GROUPS = [
  ['Set up and run:', projectCommands, startCommands],
  ['Remember and find:', memoryCommands, forgetCommands, evolutionCommands],
  ['Your work:', insightCommands],
  ['AI tools:', servingCommands],
  ['Beyond commits:', sourceCommands],
  ['Keep it safe:', durabilityCommands],
] as const;

export async function runProgram(argv: readonly string[]): Promise<void> {
  const program = new Command('continuum')
    .description('Git remembers what changed. Continuum remembers why.')
    .version(VERSION, '-v, --version')
    .enablePositionalOptions()
    .showHelpAfterError('Add --help to see the usage.');
  for (const [heading, ...registrars] of GROUPS) {
    program.commandsGroup(heading);
    for (const register of registrars) register(program);
  }
  let command = 'continuum';
  program.hook('preSubcommand', (_, chosen) => void (command = chosen.name()));
  // The reader has gone, as with `| head`.
  process.stdout.on('error', () => process.exit());
  try {
    await program.parseAsync(argv, { from: 'user' });
  } catch (error) {
    logFailure(command, error);
    warn(`continuum: ${describeError(error)}`);
    process.exitCode = 1;
  } finally {
    await closeSharedCore();
  }
}
