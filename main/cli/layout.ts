import type { Command } from 'commander';

/** What `--help` shows first. */
const EVERYDAY = ['init', 'search', 'why', 'check', 'add', 'show', 'status', 'app'];

/** The other commands, by the noun that they stand under. "old:new" gives one a name there that is like no other. */
const NOUNS: Readonly<Record<string, readonly [about: string, commands: string]>> = {
  projects: ['track, index, ignore and join repositories', 'track untrack index ignore snapshot'],
  memory: [
    'list, correct and forget memories; reviews, questions and the journal',
    'list edit forget supersede outdate undo links:history review questions journal lessons graph',
  ],
  profile: ['your DNA, statistics and timeline', 'dna stats commits timeline greet identities'],
  tools: [
    'connect AI tools, editors and git, and see what they are told',
    'connect disconnect doctor hooks editors mcp lsp packet packets:told test ablate',
  ],
  sources: [
    'documents, conversations, pull requests and language models',
    'docs reflect conversations forge backends enrich',
  ],
  data: ['sync, share, back up and export', 'sync team backup checkpoints restore export import verify reindex'],
  server: ['run without a window, and let others in', 'start token link:sign-in'],
};

/** Only programs call these. */
const INTERNAL = ['hook'];

/**
 * Gives the program its everyday commands and its nouns. Every command also runs by itself, under its first name.
 * `declare` makes all commands anew, since one can have only one parent.
 */
export function layOut(program: Command, declare: () => readonly Command[]): void {
  const [alone, grouped] = [declare(), declare()];
  const named = (commands: readonly Command[], name: string): Command[] =>
    commands.filter((one) => one.name() === name);
  const placed = new Set([...EVERYDAY, ...Object.keys(NOUNS)]);
  program.commandsGroup('Every day:');
  for (const command of EVERYDAY.flatMap((name) => named(alone, name))) program.addCommand(command);

  program.commandsGroup('The rest, by subject (such as "continuum memory --help"):');
  for (const [noun, [about, entries]] of Object.entries(NOUNS)) {
    const [existing] = named(alone, noun);
    if (existing) program.addCommand(existing);
    const parent = (existing ?? program.command(noun)).summary(about);
    for (const [name = '', newName = name] of entries.split(' ').map((entry) => entry.split(':'))) {
      placed.add(name);
      for (const command of named(grouped, name)) parent.addCommand(command.name(newName));
    }
  }

  program.commandsGroup('Others:');
  for (const command of alone.filter(({ parent }) => parent !== program))
    program.addCommand(command, { hidden: placed.has(command.name()) || INTERNAL.includes(command.name()) });
}
