import * as z from 'zod';
import type { JournalEntry } from '../../shared/contract/journal.ts';
import { ContinuumError } from '../../shared/errors.ts';
import { describeSharing } from '../../shared/format.ts';
import { kindSchema, type Memory } from '../../shared/memory.ts';
import { AS_DATA, formatQuoted, oneLine, quote } from '../core/answer/context/quote.ts';
import { lengthFor, listed } from './answer.ts';
import {
  answerSchema,
  limitArgument,
  maybeText,
  operationId,
  projectArgument,
  quotedSchema,
  text,
  tool,
  WRITES,
  type Answer,
  type Session,
} from './tool.ts';

const writtenSchema = answerSchema.extend({ memory: quotedSchema });

function written(what: string, memory: Memory): Answer<z.output<typeof writtenSchema>> {
  const data = { about: `${what} ${AS_DATA}`, memory: quote(memory, null) };
  return { text: `${data.about}\n${formatQuoted(data.memory)}`, data };
}

export const addMemory = tool({
  name: 'add_memory',
  title: 'Save a memory',
  description:
    'Call for a decision, dead end, gotcha or constraint that no commit will hold. Not for progress, or for what Continuum told you.',
  annotations: WRITES,
  input: z.object({
    content: text.describe('What and why, standing alone'),
    project: text,
    kind: kindSchema.optional(),
    supersedes: maybeText.describe('The id that it replaces'),
    file: maybeText.describe('PATH[:LINE[-LINE]] it is about'),
    private: z.boolean().optional().describe('Keep it from teammates'),
    operation_id: operationId,
  }),
  output: writtenSchema,
  async run({ call }, { content, operation_id, ...rest }) {
    const memory = await call('add', { ...rest, text: content, operationId: operation_id });
    const { redact } = await import('../core/text/redact.ts');
    const isEarlier = memory.text !== redact(content.trim());
    const cause = operation_id ? 'this operation_id was used before, or the same is known' : 'the same is known';
    const what = [isEarlier ? `Not saved again: ${cause}.` : 'Saved.', describeSharing(memory.sharedWith ?? [])];
    return written(what.filter(Boolean).join(' '), memory);
  },
});

const ACTIONS = ['confirm', 'outdate', 'answer', 'fulfil'] as const;
const DONE = { confirm: 'Confirmed.', outdate: 'Marked as outdated.', answer: 'Answered.', fulfil: 'Fulfilled.' };

function update(
  { call }: Session,
  action: (typeof ACTIONS)[number],
  id: string,
  note: string | undefined,
): Promise<Memory> {
  if (action === 'confirm') return call('use', { id, how: 'confirmed', note });
  if (action !== 'answer') return call(action, { id, note });
  if (note) return call('answer', { id, text: note });
  throw new ContinuumError('invalid-input', 'note: is missing.', "Put the user's answer in it.");
}

export const updateMemory = tool({
  name: 'update_memory',
  title: 'Update a memory',
  description:
    'Call when a memory proved right or is outdated, the user answers a question, or a commitment is done. note is what holds now, or their answer.',
  annotations: WRITES,
  input: z.object({ id: text, action: z.enum(ACTIONS), note: maybeText, operation_id: operationId }),
  output: writtenSchema,
  async run(session, { operation_id, ...input }) {
    const { once } = await import('../core/api/once.ts');
    const write = { name: 'update_memory', input, operationId: operation_id };
    return written(
      DONE[input.action],
      await once(session.core, write, () => update(session, input.action, input.id, input.note)),
    );
  },
});

const entrySchema = z.object({ id: text, project: maybeText, date: text, author: text, text, caused_by: maybeText });
type Entry = z.output<typeof entrySchema>;

function entries(
  heading: string,
  found: readonly JournalEntry[],
): Answer<{ about: string; note?: string; entries: Entry[] }> {
  const items = found.map(({ id, project, date, author, text: words, causedBy }): Entry => ({
    id,
    project: project ? oneLine(project, 80) : undefined,
    date: date.slice(0, 16),
    author: oneLine(author, 80),
    text: oneLine(words, lengthFor(found.length)),
    caused_by: causedBy ?? undefined,
  }));
  const format = (entry: Entry): string => {
    const facts = [entry.project, entry.date, `by ${entry.author}`, entry.caused_by && `caused by ${entry.caused_by}`];
    return `- ${entry.id} (${facts.filter(Boolean).join(', ')})\n  > ${entry.text}`;
  };
  const {
    kept,
    text: whole,
    ...rest
  } = listed({ heading, empty: 'Nothing is known: no journal entry matches.', items, format });
  return { text: whole, data: { ...rest, entries: kept } };
}

export const journal = tool({
  name: 'journal',
  title: 'Journal',
  description:
    "Call with content to record a turning point, with id for an entry's causes and effects, with query to search, or with none for the latest.",
  annotations: WRITES,
  input: z.object({
    content: maybeText,
    caused_by: maybeText.describe("An entry's id"),
    id: maybeText,
    query: maybeText,
    project: projectArgument,
    limit: limitArgument(10),
    operation_id: operationId,
  }),
  output: answerSchema.extend({ entries: z.array(entrySchema) }),
  async run({ call, project: find }, { content, caused_by, id, query, project: named, limit, operation_id }) {
    if ([content, id, query].filter(Boolean).length > 1 || (!content && (caused_by ?? operation_id))) {
      throw new ContinuumError(
        'invalid-input',
        'These arguments do not go together.',
        'Give content to write, or id or query to read.',
      );
    }
    if (id) return entries('The chain of this entry, oldest first.', (await call('journalChain', { id })).entries);
    // An entry may name a project that does not exist yet, and else takes that of its cause.
    const project = content && named !== '*' && (named ?? caused_by) ? named : (await find(named))?.id;
    if (!content)
      return entries('Journal entries, newest first.', (await call('journal', { query, project, limit })).entries);
    return entries('Written.', [
      await call('journalWrite', { text: content, project, causedBy: caused_by, operationId: operation_id }),
    ]);
  },
});
