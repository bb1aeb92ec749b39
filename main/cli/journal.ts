import { text as readAll } from 'node:stream/consumers';
import type { Command } from 'commander';
import type { JournalEntry } from '../../shared/contract/journal.ts';
import { call, report, reporting, wholeNumber, type Reporting } from './command.ts';
import { indent, paint } from './output.ts';

type Options = Reporting & { readonly project?: string; readonly limit?: number; readonly causedBy?: string };

function formatEntry({ id, project, date, author, by, text, causedBy }: JournalEntry): string {
  const facts = [project, date.slice(0, 16).replace('T', ' '), id, causedBy && `caused by ${causedBy}`];
  const name = by === 'agent' ? `${author} (agent)` : author;
  return `${paint('cyan', name)}  ${paint('dim', facts.filter(Boolean).join(' · '))}\n${indent(text)}`;
}

function formatEntries({ entries }: { entries: readonly JournalEntry[] }): string {
  return entries.map(formatEntry).join('\n\n') || 'No entries. Write one with "continuum journal write TEXT".';
}

export function journalCommands(program: Command): void {
  const listing = (command: Command): Command =>
    command
      .option('--project <project>', 'only this project')
      .option('--limit <n>', 'at most this many (20); 0 is all', wholeNumber);
  const journal = listing(reporting(program, 'journal', 'read, write and search the journal')).action(
    async (options: Options) => report(options, await call('journal', options), formatEntries),
  );
  reporting(journal, 'write <text...>', 'append an entry; a text of "-" is read from standard input')
    .alias('add')
    .option('--project <project>', 'the project that it is about')
    .option('--caused-by <id>', 'the entry that led to this one')
    .action(async (words: string[], _: unknown, command: Command) => {
      const options = command.optsWithGlobals<Options>();
      const text = words.join(' ') === '-' ? await readAll(process.stdin) : words.join(' ');
      report(options, await call('journalWrite', { ...options, text }), formatEntry);
    });
  listing(reporting(journal, 'search <query...>', 'the entries that have all these words')).action(
    async (words: string[], _: unknown, command: Command) => {
      const options = command.optsWithGlobals<Options>();
      report(options, await call('journal', { ...options, query: words.join(' ') }), formatEntries);
    },
  );
  reporting(journal, 'chain <id>', 'an entry with what led to it and what followed').action(
    async (id: string, _: unknown, command: Command) =>
      report(command.optsWithGlobals(), await call('journalChain', { id }), formatEntries),
  );
}
