import type { Command } from 'commander';
import type { Output } from '../../shared/contract/index.ts';
import type { Question } from '../../shared/contract/questions.ts';
import { clip, day } from '../../shared/format.ts';
import { call, report, reporting, type Reporting } from './command.ts';
import { formatMemory, indent, paint } from './output.ts';

interface Line {
  readonly id: string;
  readonly project: string | null;
  readonly date: string;
  readonly text: string;
}

function list(title: string, lines: readonly Line[], hint?: string): string {
  const items = lines.map(({ id, project, date, text }) => {
    return `${indent(clip(text, 400))}\n${paint('dim', `    ${[project, day(date), id].filter(Boolean).join(' · ')}`)}`;
  });
  return lines.length > 0 ? [paint('bold', title), ...items, ...(hint ? [paint('dim', hint)] : [])].join('\n') : '';
}

export function formatQuestions(questions: readonly Question[]): string {
  return list('Questions', questions, 'Reply with "continuum questions answer ID TEXT", or "dismiss ID".');
}

function openEnds({ questions, commitments }: Output<'questions'>): string[] {
  const hint = 'When one is done: "continuum questions fulfil ID".';
  return [formatQuestions(questions), list('Open commitments', commitments, hint)];
}

const joined = (parts: readonly string[]): string => parts.filter(Boolean).join('\n\n');

export function questionCommands(program: Command): void {
  const questions = reporting(program, 'questions', 'open questions about your work, and your commitments')
    .option('--project <project>', 'only this project')
    .action(async (options: Reporting & { project?: string }) =>
      report(options, await call('questions', options), (open) => joined(openEnds(open)) || 'Nothing is open.'),
    );
  reporting(questions, 'answer <id> <text...>', 'answer a question; the answer becomes a memory').action(
    async (id: string, words: string[], _: unknown, command: Command) =>
      report(command.optsWithGlobals(), await call('answer', { id, text: words.join(' ') }), formatMemory),
  );
  reporting(questions, 'dismiss <id>', 'never ask it again').action(async (id: string, _: unknown, command: Command) =>
    report(command.optsWithGlobals(), await call('dismiss', { id }), () => `Dismissed ${id}.`),
  );
  reporting(questions, 'fulfil <id> [note...]', 'mark a commitment as done')
    .alias('fulfill')
    .action(async (id: string, words: string[], _: unknown, command: Command) => {
      const memory = await call('fulfil', { id, note: words.join(' ') || undefined });
      report(command.optsWithGlobals(), memory, () => `Fulfilled ${id}.`);
    });

  reporting(program, 'greet', 'where you left off')
    .option('--project <project>', 'only this project')
    .action(async (options: Reporting & { project?: string }) =>
      report(options, await call('greet', options), ({ recent, journal, comeback, ...open }) => {
        const others = recent.filter(({ id }) => !comeback?.memories.some((shown) => shown.id === id));
        const parts = [
          comeback ? list(comeback.heading, comeback.memories) : '',
          list('Lately', others),
          list('From the journal', journal ? [journal] : []),
          ...openEnds(open),
        ];
        return joined(parts) || 'Nothing new in the last two weeks, and nothing is open.';
      }),
    );
}
