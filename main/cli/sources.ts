import { Option, type Command } from 'commander';
import { describeEarlier, type ReviewItem } from '../../shared/contract/review.ts';
import type { DocumentInfo } from '../../shared/contract/sources.ts';
import { clip, day, plural, shortCommit } from '../../shared/format.ts';
import { TRANSCRIPT_TOOLS, WHAT_IS_KEPT, type TranscriptTool } from '../../shared/settings-sources.ts';
import { call, report, reporting, wholeNumber, type Reporting } from './command.ts';
import { enrichCommands } from './enrich.ts';
import { journalCommands } from './journal.ts';
import { formatMemories, indent, paint, plain, table, warn } from './output.ts';
import { formatQuestions, questionCommands } from './questions.ts';

type InProject = Reporting & { readonly project?: string };

function formatItem({ id, type, rule, project, text, reason, source, memories, choices, earlier }: ReviewItem): string {
  const place = source?.commit ? shortCommit(source.commit) : source?.path;
  return [
    `${paint('yellow', rule ?? type)}  ${paint('dim', [project, place, id].filter(Boolean).join(' · '))}`,
    ...(memories.length > 1 ? memories.map((m) => `${m.id}  ${m.text}`) : [text]).map((t) => indent(clip(t, 600))),
    paint('dim', `  ${reason} Accept: ${choices.accept.toLowerCase()}. Decline: ${choices.decline.toLowerCase()}.`),
    ...(earlier ? [paint('dim', `  ${describeEarlier({ earlier, choices })}`)] : []),
  ].join('\n');
}

function reviewCommands(program: Command): void {
  const review = reporting(program, 'review', 'what waits for a decision, and what the gate rejected')
    .option('--project <project>', 'only this project')
    .option('--limit <n>', 'at most this many of each (100); 0 is all', wholeNumber)
    .action(async (options: InProject & { limit?: number }) =>
      report(options, await call('review', options), ({ pending, rejected, totals }) => {
        const part = (title: string, items: readonly ReviewItem[], total: number): string[] =>
          total > 0 ? [paint('bold', `${title} (${total})`), ...items.map(formatItem)] : [];
        const parts = [...part('Waiting', pending, totals.pending), ...part('Rejected', rejected, totals.rejected)];
        if (parts.length === 0) return 'Nothing waits, and nothing was rejected.';
        return [...parts, 'Decide with "continuum review accept ID" or "continuum review decline ID".'].join('\n\n');
      }),
    );
  const decisions = { accept: 'accept an item, or overrule a rejection', decline: 'decline an item for good' };
  for (const [name, description] of Object.entries(decisions)) {
    reporting(review, `${name} <id>`, description).action(async (id: string, _: unknown, command: Command) =>
      report(command.optsWithGlobals(), await call('decide', { id, accept: name === 'accept' }), (result) =>
        result.accepted ? formatMemories(result.memories, `Accepted ${id}.`) : `Declined ${id}.`,
      ),
    );
  }
}

function formatDocuments({ documents }: { documents: readonly DocumentInfo[] }): string {
  const rows = documents.map((d) => [d.project, d.path, d.via, d.memories, d.skipped ?? d.status ?? '']);
  if (rows.length === 0) return 'No documents. Add some with "continuum docs add PATH".';
  return table([['project', 'path', 'via', 'memories', 'note'], ...rows]);
}

function documentCommands(program: Command): void {
  const docs = program.command('docs').description('choose the documents that are read');
  reporting(docs, 'add <path...>', 'read files, folders or globs of a repository, or a folder of your own notes')
    .option('--project <project>', 'the project, if it is not the one that holds the path')
    .option('--section <heading>', 'only this section; may be repeated', (one, all: string[] = []) => [...all, one])
    .action(async (paths: string[], options: InProject & { section?: string[] }) => {
      const documents: DocumentInfo[] = [];
      const { project, section: sections } = options;
      for (const path of paths) documents.push(...(await call('docsAdd', { path, project, sections })).documents);
      report(
        options,
        { documents },
        documents.length > 0 ? formatDocuments : () => 'Added. It holds no documents yet.',
      );
    });
  reporting(docs, 'remove <path>', 'stop reading documents, and retire their facts')
    .option('--project <project>', 'the project, if it is not the one that holds the path')
    .action(async (path: string, options: InProject) =>
      report(options, await call('docsRemove', { ...options, path }), ({ documents }) =>
        plain(`No longer reading ${path} (${plural(documents.length, 'document')}).`),
      ),
    );
  reporting(docs, 'list [project]', 'the documents that are read, and those that are skipped')
    .option('--project <project>', 'only this project')
    .action(async (project: string | undefined, options: InProject) =>
      report(options, await call('docs', { project: project ?? options.project }), formatDocuments),
    );
}

function reflectCommand(program: Command): void {
  const toolOption = (flags: string, description: string): Option =>
    new Option(flags, description).choices(TRANSCRIPT_TOOLS);
  reporting(program, 'reflect [transcript...]', 'read your conversations with AI tools now')
    .option('--project <project>', 'only this project; with transcripts, the project to put them in')
    .addOption(toolOption('--enable <tool>', "opt in to keeping what is said in a tool's conversations"))
    .addOption(toolOption('--disable <tool>', 'opt out again; what was kept stays'))
    .action(async (files: string[], options: InProject & { enable?: TranscriptTool; disable?: TranscriptTool }) => {
      const { enable, disable, project } = options;
      if (enable ?? disable) {
        const { conversations, extractor } = await call('settings', {});
        const tools = TRANSCRIPT_TOOLS.filter(
          (t) => t !== disable && (t === enable || conversations.tools.includes(t)),
        );
        if (enable && extractor.backend !== 'rules') warn((await call('modelUsage', {})).destination);
        if (enable) warn(WHAT_IS_KEPT);
        const quotesOnly = conversations.quotesOnly.filter((tool) => tool !== enable);
        await call('configure', { changes: { 'conversations.tools': tools, 'conversations.quotesOnly': quotesOnly } });
        if (!enable) return report(options, { tools }, () => `No longer reading the conversations of ${disable}.`);
      }
      const result = await call('reflect', { files, project });
      const { questions } = await call('questions', { project });
      result.notes.forEach(warn);
      report(options, { ...result, questions }, ({ conversations, passages, memories, rejected }) => {
        const summary = `Read ${plural(conversations, 'conversation')}: ${plural(passages, 'new passage')}, ${plural(memories.length, 'new memory')}`;
        const parts = [formatMemories(memories, ''), `${summary}, ${rejected} rejected.`, formatQuestions(questions)];
        return parts.filter(Boolean).join('\n\n');
      });
    });
}

function conversationsCommand(program: Command): void {
  reporting(program, 'conversations', 'the conversations of which something is kept')
    .option('--project <project>', 'only this project')
    .action(async (options: InProject) =>
      report(options, await call('conversations', options), ({ conversations }) => {
        const rows = conversations.map((c) => [
          c.id,
          c.project,
          day(c.date),
          c.passages,
          c.commits.length,
          clip(c.opening, 60),
        ]);
        if (rows.length === 0) return 'None. Opt in with "continuum reflect --enable TOOL".';
        return table([['id', 'project', 'date', 'passages', 'commits', 'began with'], ...rows]);
      }),
    );
}

export function sourceCommands(program: Command): void {
  reviewCommands(program);
  enrichCommands(program);
  documentCommands(program);
  reflectCommand(program);
  conversationsCommand(program);
  questionCommands(program);
  journalCommands(program);
}
