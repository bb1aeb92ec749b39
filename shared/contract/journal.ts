import * as z from 'zod';
import { LIMITS } from '../limits.ts';
import { boundedText, idField, operation, projectField } from './operation.ts';

export const journalEntrySchema = z.object({
  id: z.string(),
  project: z.string().nullable(),
  date: z.string(),
  author: z.string(),
  by: z.enum(['person', 'agent']),
  text: z.string(),
  causedBy: z.string().nullable().describe('The id of the entry that led to this one'),
});
export type JournalEntry = z.infer<typeof journalEntrySchema>;

const entries = z.object({ entries: z.array(journalEntrySchema) });

export const journalOperations = {
  journalWrite: operation({
    summary: 'Appends an entry to the journal',
    access: 'write',
    scoped: true,
    input: z.object({
      text: boundedText(LIMITS.memory),
      project: projectField.optional().describe('By default, that of the entry that caused it'),
      causedBy: idField.optional(),
      operationId: idField.optional().describe('A repeated id writes once'),
    }),
    output: journalEntrySchema,
  }),
  journal: operation({
    summary: 'Journal entries, newest first',
    access: 'read',
    scoped: true,
    input: z.object({
      query: boundedText(LIMITS.query).optional(),
      project: projectField.optional(),
      limit: z.int().min(0).default(20).describe('0 is all'),
    }),
    output: entries,
  }),
  journalChain: operation({
    summary: 'An entry with what led to it and what followed from it, oldest first',
    access: 'read',
    scoped: true,
    input: z.object({ id: idField }),
    output: entries,
  }),
};
