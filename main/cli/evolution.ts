import { existsSync } from 'node:fs';
import { Option, type Command } from 'commander';
import type { WhyResult } from '../../shared/contract/evolution.ts';
import type { Input, Output } from '../../shared/contract/index.ts';
import { linkSchema } from '../../shared/memory.ts';
import { call, report, reporting, wholeNumber, type Reporting } from './command.ts';
import { formatMemory, indent, paint, plain, warn } from './output.ts';

const HEADINGS = { wrote: 'Behind this code', tried: 'Tried here before', earlier: 'Earlier' } as const;

function formatWhy({ results }: Output<'why'>): string {
  const entry = (result: WhyResult): string =>
    formatMemory({ ...result, activation: undefined }) +
    (result.lines ? paint('dim', `\n  Lines ${result.lines}`) : '');
  const sections = [...Map.groupBy(results, ({ relation }) => relation)].map(
    ([relation, own]) => `${paint('bold', HEADINGS[relation])}\n\n${own.map(entry).join('\n\n')}`,
  );
  return sections.join('\n\n') || 'Nothing known.';
}

function formatLinks({ links }: Output<'links'>): string {
  const entries = links.map(({ id, rule, evidence, memories: [older, newer] }) =>
    [
      `${paint('cyan', rule)}  ${paint('dim', `${older.project} · ${id}`)}`,
      indent(`Was: ${older.text}\nNow: ${newer.text}`),
      paint('dim', indent(evidence)),
    ].join('\n'),
  );
  return entries.join('\n\n') || 'Nothing known.';
}

function formatGraph({ nodes, edges }: Output<'graph'>): string {
  const label = (id: string): string => plain(nodes.find((node) => node.id === id)?.label ?? id);
  const sections = [...Map.groupBy(edges, ({ from }) => from)].map(([from, own]) =>
    [
      `${paint('bold', label(from))}  ${paint('dim', from)}`,
      ...own.map(({ type, to, evidence }) => `  ${paint('cyan', type)} ${label(to)}  ${paint('dim', evidence.text)}`),
    ].join('\n'),
  );
  return sections.join('\n\n') || 'Nothing known.';
}

export function evolutionCommands(program: Command): void {
  reporting(program, 'why <file[:line[-line]]>', 'the memories behind that code, and what was tried there before')
    .option('--project <project>', 'the project, if the path does not show it')
    .option('--limit <n>', 'at most this many (10)', wholeNumber)
    .action(async (place: string, options: Reporting & Omit<Input<'why'>, 'path'>) => {
      // Editors and compilers add a column.
      const [, path = place, lines] = (!existsSync(place) && /^(.+?):(\d+(?:[-,]\d+)?)(?::\d+)?$/.exec(place)) || [];
      const answer = await call('why', { ...options, path, lines });
      if (answer.note) warn(answer.note);
      report(options, answer, formatWhy);
    });

  reporting(program, 'lessons <project>', "what your other projects learned that bears on this one's recent work")
    .option('--task <text>', 'on this task instead')
    .option('--limit <n>', 'at most this many (5)', wholeNumber)
    .action(async (project: string, options: Reporting & Omit<Input<'crossProjectInsights'>, 'project'>) =>
      report(
        options,
        await call('crossProjectInsights', { ...options, project }),
        ({ insights }) =>
          insights
            .map((insight) => `${formatMemory(insight)}\n${paint('dim', indent(insight.relevance))}`)
            .join('\n\n') || 'Nothing known.',
      ),
    );

  reporting(program, 'links', 'what replaced what, with the evidence')
    .option('--project <project>', 'only this project')
    .addOption(new Option('--state <state>', 'links in this state (applied)').choices(linkSchema.shape.state.options))
    .option('--limit <n>', 'at most this many (50); 0 is all', wholeNumber)
    .action(async (options: Reporting & Input<'links'>) => report(options, await call('links', options), formatLinks));

  reporting(program, 'graph [node]', 'the knowledge graph around a technology, a project, a module or a memory')
    .option('--project <project>', 'only this project')
    .option('--limit <n>', 'about this many nodes (40)', wholeNumber)
    .action(async (focus: string | undefined, options: Reporting & Input<'graph'>) =>
      report(options, await call('graph', { ...options, focus }), formatGraph),
    );

  reporting(program, 'supersede <id> <successor>', 'state that one memory replaces another').action(
    async (id: string, by: string, options: Reporting) =>
      report(options, await call('supersede', { id, by }), formatMemory),
  );

  reporting(
    program,
    'outdate <id> [note...]',
    'state that a memory no longer holds; a note becomes its successor',
  ).action(async (id: string, words: string[], options: Reporting) =>
    report(options, await call('outdate', { id, note: words.join(' ') || undefined }), formatMemory),
  );

  reporting(program, 'undo <id>', 'undo a link, or make a retired memory active again').action(
    async (id: string, options: Reporting) => report(options, await call('undo', { id }), formatMemory),
  );
}
