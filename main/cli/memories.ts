import { text as readAll } from 'node:stream/consumers';
import { Option, type Command } from 'commander';
import { missingReason } from '../../shared/claims.ts';
import type { Input } from '../../shared/contract/index.ts';
import { SEARCH_MODES } from '../../shared/contract/search.ts';
import { describeSharing } from '../../shared/format.ts';
import { KINDS, STATUSES, type MemoryDetail } from '../../shared/memory.ts';
import { call, report, reporting, wholeNumber, type Reporting } from './command.ts';
import { describeMemory, formatAnswers, formatMemories, formatMemory, indent, paint, warn } from './output.ts';

const kindOption = (description: string): Option => new Option('--kind <kind>', description).choices(KINDS);

export function formatDetail(memory: MemoryDetail): string {
  const { source, commit } = memory;
  const section = (title: string, body: string | undefined | null): string[] =>
    body ? [`${paint('bold', title)}\n${indent(body)}`] : [];
  // The words above are then the whole of it already.
  const isSaid = memory.title !== undefined || memory.message === memory.text;
  const history = memory.history.map(({ time, action, note, by }) =>
    [time.slice(0, 16).replace('T', ' '), action, by && `by ${by}`, note].filter(Boolean).join('  '),
  );
  return [
    describeMemory(memory, Infinity),
    ...(memory.leads ? [] : [missingReason(memory) ?? []].flat()),
    ...section(`Evidence${source.path ? ` in ${source.path}` : ''}`, isSaid ? undefined : memory.message),
    ...section(
      'Leads',
      memory.leads?.map((lead) => memory.pages.find((page) => page.lead === lead)?.url ?? lead).join('\n'),
    ),
    ...section('Commit', commit && [`${commit.id} by ${commit.author}`, commit.url].filter(Boolean).join('\n')),
    ...section('Files', [...memory.files, ...(memory.moreFiles ? [`and ${memory.moreFiles} more`] : [])].join('\n')),
    ...section(`Change in ${memory.hunk?.path}`, memory.hunk?.text),
    ...section('Also learned in', memory.sources.map((other) => other.commit ?? other.type).join('\n')),
    ...section('Replaces', memory.replaces.map(({ id, text }) => `${id}  ${text}`).join('\n')),
    ...section(
      'Links',
      memory.links.map(({ id, type, state, evidence }) => `${id}  ${type}, ${state}: ${evidence}`).join('\n'),
    ),
    ...section('Tags', memory.tags.join(', ')),
    ...section('History', history.join('\n')),
  ].join('\n\n');
}

/** The words of a text argument; a lone dash reads standard input. */
async function textOf(words: readonly string[]): Promise<string> {
  return words.join(' ') === '-' ? readAll(process.stdin) : words.join(' ');
}

export function memoryCommands(program: Command): void {
  reporting(program, 'search <query...>', 'find memories')
    .option('--scores', 'show similarity and activation')
    .option('--project <project>', 'only this project')
    .addOption(kindOption('only this kind'))
    .option('--since <date>', 'only from this date (2026-03-04) or age (30d) on')
    .option('--limit <n>', 'at most this many (10)', wholeNumber)
    .addOption(new Option('--mode <mode>', 'how to match; exact is a literal substring').choices(SEARCH_MODES))
    .action(async (words: string[], options: Reporting & Omit<Input<'search'>, 'query'>) => {
      const found = await call('search', { ...options, query: words.join(' ') });
      if (found.note) warn(found.note);
      report(options, found, ({ results }) => formatAnswers(results, words.join(' ')));
    });

  reporting(program, 'list', 'memories of every status, newest first')
    .option('--project <project>', 'only this project')
    .option('--commit <id>', 'only those with this commit among their sources')
    .addOption(new Option('--status <status>', 'only this status').choices(STATUSES))
    .addOption(kindOption('only this kind'))
    .option('--limit <n>', 'at most this many (50); 0 is all', wholeNumber)
    .action(async (options: Reporting & Input<'list'>) =>
      report(options, await call('list', options), ({ memories }) => formatMemories(memories)),
    );

  reporting(program, 'show <id>', 'one memory with its evidence and history').action(
    async (id: string, options: Reporting) => {
      report(options, await call('show', { id, change: true }), formatDetail);
      // A script that reads the JSON is not a person opening the memory.
      if (!options.json) await call('use', { id, how: 'opened' });
    },
  );

  reporting(program, 'add <project> <text...>', 'save a memory; a text of "-" is read from standard input')
    .addOption(kindOption('its kind, if not the one that its wording suggests'))
    .option('--supersedes <id>', 'the memory that it replaces')
    .option('--file <file[:line[-line]]>', 'the code that it is about, so that "why" finds it there')
    .option('--private', 'keep it from every team, and out of CONTINUUM.md')
    .action(async (project: string, words: string[], options: Reporting & Omit<Input<'add'>, 'project' | 'text'>) => {
      const saved = await call('add', { ...options, project, text: await textOf(words) });
      const sharing = describeSharing(saved.sharedWith ?? []);
      const remedy = options.private ? 'The same was saved before.' : 'With --private a memory stays yours alone.';
      report(options, saved, (memory) =>
        sharing ? `${formatMemory(memory)}\n${sharing} ${remedy}` : formatMemory(memory),
      );
    });

  reporting(program, 'edit <id> [text...]', 'correct, pin or unpin a memory')
    .option('--text <text>', 'the new text, if it is not given after the id')
    .addOption(kindOption('the new kind'))
    .option('--tags <tags>', 'the new tags, with commas between', (list) => list.split(',').filter(Boolean))
    .option('--pin', 'keep it from fading')
    .option('--unpin', 'let it fade again')
    .action(async (id: string, words: string[], options: Reporting & Input<'edit'> & { pin?: true; unpin?: true }) => {
      const text = words.length > 0 ? await textOf(words) : options.text;
      const pinned = options.pin ?? (options.unpin && false);
      report(options, await call('edit', { ...options, id, text, pinned }), formatMemory);
    });
}
