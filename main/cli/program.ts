import { Command } from 'commander';
import { describeError } from '../../shared/errors.ts';
import { Refusal } from '../../shared/refusal.ts';
import { VERSION } from '../../shared/version.ts';
import { logFailure } from '../system/log.ts';
import { checkCommands } from './check.ts';
import { closeSharedCore } from './command.ts';
import { completionCommands } from './completion.ts';
import { durabilityCommands } from './durability.ts';
import { editorCommands } from './editors.ts';
import { evolutionCommands } from './evolution.ts';
import { forgeCommands } from './forge.ts';
import { forgetCommands } from './forget.ts';
import { insightCommands } from './insights.ts';
import { layOut } from './layout.ts';
import { memoryCommands } from './memories.ts';
import { showScores, warn } from './output.ts';
import { projectCommands } from './projects.ts';
import { servingCommands } from './serving.ts';
import { sourceCommands } from './sources.ts';
import { startCommands } from './start.ts';

const REGISTRARS = [
  projectCommands,
  startCommands,
  memoryCommands,
  checkCommands,
  forgetCommands,
  evolutionCommands,
  insightCommands,
  servingCommands,
  editorCommands,
  sourceCommands,
  forgeCommands,
  durabilityCommands,
];

const createCommand = (): Command =>
  new Command('continuum').enablePositionalOptions().showHelpAfterError('Add --help to see the usage.');

function declareCommands(): readonly Command[] {
  const holder = createCommand();
  for (const register of REGISTRARS) register(holder);
  return holder.commands;
}

export async function runProgram(argv: readonly string[]): Promise<void> {
  const program = createCommand()
    .description('Git remembers what changed. Continuum remembers why.')
    .version(VERSION, '-v, --version')
    .addHelpText(
      'after',
      '\nA command also runs without its subject: "continuum track" is "continuum projects track".',
    );
  layOut(program, declareCommands);
  completionCommands(program);
  program.helpCommand(true);
  program.hook('preAction', (_, chosen) => showScores(chosen.opts().scores === true));
  let command = 'continuum';
  program.hook('preSubcommand', (_, chosen) => void (command = chosen.name()));
  // The reader has gone, as with `| head`.
  process.stdout.on('error', () => process.exit());
  try {
    await program.parseAsync(argv, { from: 'user' });
  } catch (error) {
    logFailure(command, error);
    warn(`continuum: ${error instanceof Refusal ? error.forPeople : describeError(error)}`);
    process.exitCode = 1;
  } finally {
    await closeSharedCore();
  }
}
