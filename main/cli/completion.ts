import { Argument, type Command } from 'commander';

import { sharedCore } from './command.ts';
import { plain, print } from './output.ts';

/** Each asks `continuum complete` with the words so far, and offers files where that has nothing. */
const SCRIPTS: Readonly<Record<string, string>> = {
  bash: `_continuum() {
  local word
  COMPREPLY=()
  while IFS= read -r word; do COMPREPLY+=("$(printf %q "$word")"); done < <(continuum complete -- "\${COMP_WORDS[@]:1:COMP_CWORD}")
}
complete -o default -F _continuum continuum`,
  zsh: `_continuum() {
  local -a offers=(\${(f)"$(continuum complete -- "\${(@)words[2,CURRENT]}")"})
  (( $#offers )) && compadd -a offers || _files
}
compdef _continuum continuum`,
  fish: `complete -c continuum -a '(continuum complete -- (commandline -opc)[2..] (commandline -ct | string collect -a))'`,
  powershell: `Register-ArgumentCompleter -Native -CommandName continuum -ScriptBlock {
  param($word, $line)
  $words = @($line.CommandElements | Select-Object -Skip 1 | ForEach-Object { "$_" })
  if (-not $word) { $words += ' ' }
  continuum complete '--' @words
}`,
};

async function projectNames(): Promise<string[]> {
  const core = await sharedCore().catch(() => undefined);
  const { listProjects } = await import('../core/records/projects/project.ts');
  return core ? listProjects(core.store).map(({ name }) => name) : [];
}

/** What may stand for the last of some words. */
async function offersFor(program: Command, words: readonly string[]): Promise<readonly string[]> {
  const typed = words.at(-1)?.trim() ?? '';
  let [command, operands] = [program, 0];
  let awaited: Command['options'][number] | undefined;
  for (const word of words.slice(0, -1)) {
    const inner = operands === 0 && command.commands.find((one) => one.name() === word);
    if (awaited) awaited = undefined;
    else if (word.startsWith('-'))
      awaited = command.options.find(({ long, short, required }) => required && [long, short].includes(word));
    else if (inner) command = inner;
    else operands++;
  }
  const help = command.createHelp();
  if (!awaited && typed.startsWith('-')) return help.visibleOptions(command).flatMap(({ long }) => long ?? []);
  const value =
    awaited ?? command.registeredArguments[operands] ?? command.registeredArguments.find(({ variadic }) => variadic);
  const values = value?.argChoices ?? (value?.name().startsWith('project') ? await projectNames() : []);
  const shown = help.visibleCommands(command);
  const commands =
    typed && command === program ? command.commands.filter((one) => !['complete', 'hook'].includes(one.name())) : shown;
  return [...(awaited || operands > 0 ? [] : commands.map((one) => one.name())), ...values];
}

export function completionCommands(program: Command): void {
  program
    .command('completion')
    .summary('complete commands, options and projects in your shell')
    .description('Prints a script for your shell to load, as with: source <(continuum completion bash)')
    .addArgument(new Argument('<shell>').choices(Object.keys(SCRIPTS)))
    .action((shell: string) => print(SCRIPTS[shell] ?? ''));
  program.command('complete [words...]', { hidden: true }).action(async (words: string[]) => {
    const start = words.at(-1)?.trim().toLowerCase() ?? '';
    for (const offer of await offersFor(program, words)) if (offer.toLowerCase().startsWith(start)) print(plain(offer));
  });
}
