import * as z from 'zod';
import { AS_DATA, asQuotation, formatQuoted, inert, oneLine, quote } from '../core/answer/context/quote.ts';
import { answerSchema, maybeText, quotedSchema, READS, text, tool } from './tool.ts';

/** In characters. Claude Code warns of any answer over 10,000 tokens. */
const MESSAGE_LENGTH = 20_000;
const FILES = 200;

export const getMemory = tool({
  name: 'get_memory',
  title: 'Read one memory',
  description: 'Call for the rest of a memory that was cut short, with its links, files and hunk.',
  annotations: READS,
  input: z.object({ id: text }),
  output: answerSchema.extend({
    memory: quotedSchema,
    links: z.array(text),
    replaces: z.array(text),
    files: z.array(text),
    hunk: maybeText,
  }),
  async run(session, { id }) {
    const detail = await session.call('show', { id, change: true });
    const { commit, pages, leads = [], hunk, moreFiles } = detail;
    const memory = quote(detail, null, MESSAGE_LENGTH);
    const line = (words: string): string => oneLine(words, 300);
    const links = [
      ...leads.map((lead) => pages.find((page) => page.lead === lead)?.url ?? lead),
      ...(commit?.url ? [commit.url] : []),
    ].map(line);
    const replaces = detail.replaces.map((older) => line(`${older.id}: ${older.title ?? older.text}`));
    const unlisted = Math.max(detail.files.length - FILES, 0) + moreFiles;
    const files = [...detail.files.slice(0, FILES).map(line), ...(unlisted > 0 ? [`and ${unlisted} more`] : [])];
    const change = hunk && [hunk.path, hunk.text].join('\n').split('\n').map(inert).join('\n');
    const part = (heading: string, lines: readonly string[]): string[] =>
      lines.length > 0 ? [`${heading}:\n${asQuotation(lines.join('\n'))}`] : [];
    const about = `Continuum memory ${detail.id}. ${AS_DATA}`;
    const parts = [
      ...part('Links', links),
      ...part('Replaces', replaces),
      ...part('Files', files),
      ...part('Hunk', change ? [change] : []),
    ];
    return {
      text: [about, formatQuoted(memory), ...parts].join('\n'),
      data: { about, memory, links, replaces, files, hunk: change },
    };
  },
});
