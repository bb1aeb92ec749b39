import { existsSync } from 'node:fs';
import { Option, type Command } from 'commander';
import type { WhyResult } from '../../shared/contract/evolution.ts';
import type { Input, Output } from '../../shared/contract/index.ts';
import { day, shortCommit } from '../../shared/format.ts';
import { linkSchema } from '../../shared/memory.ts';
import { call, report, reporting, wholeNumber, type Reporting } from './command.ts';
import { describeMemory, formatMemory, indent, paint, plain, warn } from './output.ts';

const HEADINGS = { wrote: 'Behind this code', tried: 'Tried here before', earlier: 'Earlier' } as const;

/** After this many, a commit that only passed by gets one line. */
const IN_FULL = 5;
/** In characters: the reason is then in its pull request, which is given room. */
const DISCUSSED = 1_500;

function formatWhy({ results }: Output<'why'>): string {
  const entry = (result: WhyResult): string => {
    const { role, source, date, title, text, excerpt, lines, note } = result;
    if (
      results.indexOf(result) >= IN_FULL &&
      role &&
      !result.discussion &&
      ['touched', 'moved', 'restyled'].includes(role)
    )
      return `${paint('dim', `${day(date)} · ${shortCommit(source.commit ?? '')} · ${result.id}`)}  ${plain(title ?? text)}`;
    const about = [lines && `Lines ${lines}.`, note].filter(Boolean).join(' ');
    return `${describeMemory({ ...result, text: excerpt ?? text }, result.discussion && DISCUSSED)}\n${about && `${paint('dim', indent(about))}\n`}`;
  };
  const sections = [...Map.groupBy(results, ({ relation }) => relation)].map(
    ([relation, own]) => `${paint('bold', HEADINGS[relation])}\n\n${own.map(entry).join('\n').trimEnd()}`,
  );
  return sections.join('\n\n') || 'Nothing known.';
}

/** Takes `FILE:12-20` or `FILE:Pool::close` apart. A file's own name may have a colon, and editors add a column. */
function parsePlace(place: string): Pick<Input<'why'>, 'path' | 'lines' | 'symbol'> {
  if (existsSync(place)) return { path: place };
  const [, path, lines] = /^(.+?):(\d+(?:[-,]\d+)?)(?::\d+)?$/.exec(place) ?? [];
  if (path) return { path, lines };
  const [, file, symbol] = /^(.*?[^:]):((?!:)(?:[^:/\\]|::)+)$/.exec(place) ?? [];
  return file ? { path: file, symbol } : { path: place };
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
  reporting(
    program,
    'why <file[:line[-line]|:symbol]>',
    'the memories behind that code, and what was tried there before',
  )
    .option('--project <project>', 'the project, if the path does not show it')
    .option('--limit <n>', 'at most this many (200; 10 for a whole file)', wholeNumber)
    .action(async (place: string, options: Reporting & Omit<Input<'why'>, 'path'>) => {
      const answer = await call('why', { ...options, ...parsePlace(place) });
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
