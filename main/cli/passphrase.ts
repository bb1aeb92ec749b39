import type { Command } from 'commander';
import { ContinuumError } from '../../shared/errors.ts';

export interface PassphraseOptions {
  readonly encrypt?: boolean;
  readonly passphraseFile?: string;
}

/** A passphrase is never an argument, because other users can read those. */
export function withPassphraseFile(command: Command): Command {
  return command.option('--passphrase-file <file>', 'read the passphrase from the first line of a file');
}

export function encrypting(command: Command, description: string): Command {
  return withPassphraseFile(
    command.option('--encrypt', `${description}; it is asked for, or taken from CONTINUUM_PASSPHRASE`),
  );
}

async function ask(message: string): Promise<string> {
  const { password } = await import('@clack/prompts');
  const answer = await password({ message, output: process.stderr });
  if (typeof answer !== 'string' || !answer) throw new ContinuumError('invalid-input', 'No passphrase was given.');
  return answer;
}

/** The passphrase, if the options or the environment ask for one. A new one is typed twice. */
export async function passphraseOf(options: PassphraseOptions, { twice = true } = {}): Promise<string | undefined> {
  if (options.passphraseFile) {
    const { readUserFile } = await import('../core/base/config/user-file.ts');
    return readUserFile(options.passphraseFile).split('\n', 1)[0];
  }
  if (process.env.CONTINUUM_PASSPHRASE) return process.env.CONTINUUM_PASSPHRASE;
  if (!options.encrypt) return undefined;
  if (!process.stdin.isTTY) {
    const remedy = 'Set CONTINUUM_PASSPHRASE, or give --passphrase-file.';
    throw new ContinuumError('invalid-input', 'A passphrase is needed, and there is no terminal to ask on.', remedy);
  }
  const passphrase = await ask('Passphrase');
  if (twice && passphrase !== (await ask('Once more'))) {
    throw new ContinuumError('invalid-input', 'The two passphrases differ.');
  }
  return passphrase;
}
