// The core words its messages for the command line. These put them in the words of the screens.
import { contract, type OperationName } from '../../shared/contract/index.ts';
import type { Failure } from '../../shared/errors.ts';
import { explainRefusal } from '../../shared/refusal.ts';
import { settingsSchema } from '../../shared/settings.ts';

/** What a person does in the window for each command. One that is not here has no screen, and is left as it is. */
const IN_THE_WINDOW: readonly (readonly [command: RegExp, advice: string])[] = [
  [/ --encrypt$/, 'enter its passphrase when you set it up'],

  [/^(?:sync|team)\b/, 'see Settings › Sync and teams'],
  [/^(?:track|init)\b/, 'add its repository under Projects'],
  [/^projects join\b/, 'join them under Projects'],
  [/^projects move\b/, 'open a note and choose Move'],
  [/^projects$/, 'see Projects'],
  [/^forge\b/, 'set its address and token under Projects'],
  [/^index\b/, 'Continuum catches up in the background'],
  [/^(?:review|questions)\b/, 'see Review'],
  [/^(?:add|journal)\b/, 'see the Timeline'],
  [/^(?:undo|show)\b/, 'open the memory and choose Undo'],
  [/^docs\b/, 'see Settings › Documents'],
  [/^backends\b/, 'choose one in Settings › Language model'],
  [/^(?:reflect|conversations)\b/, 'see Settings › Conversations'],
  [/^connect\b/, 'connect it in Settings › AI tools'],
  [/^token\b/, 'see Settings › HTTP and tokens'],
  [/^(?:restore|import)\b/, 'see Settings › Checkpoints'],
  [/^reindex$/, 'choose Rebuild in Settings › Checkpoints'],
  [/^doctor$/, 'see Projects'],
];
/** Advice that names a flag, or that needs more than its last clause changed. */
const REWORDED: readonly (readonly [said: RegExp, shown: string])[] = [
  [/, or add --print to see the text/, ''],
  [/, or name a project with --project/, ' under Projects'],
  [/Give --kind github, gitlab or gitea/, 'Choose its forge under Projects'],
  [/Give its page with --url/, "Enter the repository's page"],
  [/give "continuum forge add" a token (.*) its new --url/, 'enter a token $1 its new address'],
  [/Choose another name, or say to replace it \(--force\)/, 'Choose another name, or tick "Replace the file"'],
  [/"git init --bare PATH" makes a new one/, 'For a new one, tick "Make a new repository there"'],
  [/, which "git init --bare PATH" makes/, '. Name a new folder, and tick "Make a new repository there"'],
  [/Give an author, or set user.name and user.email in git/, 'Enter your name'],
  [
    /(?:Install the GitHub CLI|Sign in with "gh auth login"), or give any git remote: "[^"]+"/,
    'Enter the address of any git remote, or a folder',
  ],
  [/: "continuum sync init REMOTE"/, ''],
  [/run "continuum sync init [^"]+" and push again/, 'turn sync off and set it up again'],
  [/run "continuum team add [^"]+" and push again/, 'leave the team and add it again'],
  [/^Open the app, or run "continuum start"/, 'Start Continuum again'],
  [/Open the app or run "continuum start", so that .*/, 'Choose a free port in Settings › HTTP and tokens.'],
  [/ Other editors start "continuum lsp"\./, ''],
];
const COMMAND = /"continuum ([^"]+)"/;

function rewordSentence(sentence: string): string {
  const found = COMMAND.exec(sentence);
  const advice = found && IN_THE_WINDOW.find(([command]) => command.test(found[1] ?? ''))?.[1];
  if (!advice) return sentence;
  // The clause that names the command goes, and those before it stay.
  const lead = /^.*[,;:] /.exec(sentence.slice(0, found.index))?.[0];
  return `${lead ? lead + advice : advice.charAt(0).toUpperCase() + advice.slice(1)}.`;
}

/** A message that sends the reader to a screen, where it named a command. */
export function forScreen(said: string): string {
  const text = REWORDED.reduce((last, [pattern, shown]) => last.replace(pattern, shown), said);
  return COMMAND.test(text)
    ? text
        .split(/(?<=\.) (?=[A-Z"])/)
        .map(rewordSentence)
        .join(' ')
    : text;
}

function causesOf(name: OperationName, input: unknown): string[] {
  if (name !== 'configure') return explainRefusal(contract[name].input, input);
  const changes = Object.entries((input as { changes: object }).changes).filter(([, value]) => value !== null);
  return changes.flatMap(([key, value]) =>
    explainRefusal(
      settingsSchema,
      key.split('.').reduceRight((inner, part) => ({ [part]: inner }), value),
    ),
  );
}

/** A failure of a call, without the names of its fields and types, and without commands. */
export function rewordFailure({ code, message, remedy }: Failure, name: OperationName, input: unknown): Failure {
  const causes = new Set(code === 'invalid-input' || code === 'too-large' ? causesOf(name, input) : []);
  return { code, message: [...causes].join(' ') || forScreen(message), remedy: remedy && forScreen(remedy) };
}
