import * as z from 'zod';
import { LIMITS } from '../limits.ts';
import { memorySchema } from '../memory.ts';
import { comebackSchema } from './day.ts';
import { journalEntrySchema } from './journal.ts';
import { boundedText, idField, operation, projectField } from './operation.ts';

export const questionSchema = z.object({
  id: z.string(),
  project: z.string(),
  text: z.string(),
  date: z.string(),
  commit: z.string().optional().describe('The commit that it asks about'),
});
export type Question = z.infer<typeof questionSchema>;

const openEnds = z.object({ questions: z.array(questionSchema), commitments: z.array(memorySchema) });
const scope = z.object({ project: projectField.optional() });

export const questionOperations = {
  questions: operation({
    summary: 'At most three open questions about your work, and your open commitments',
    access: 'read',
    scoped: true,
    input: scope,
    output: openEnds,
  }),
  greet: operation({
    summary: 'Where you left off: what was learned lately, what is open, and the last journal entry',
    access: 'read',
    scoped: true,
    input: scope,
    output: openEnds.extend({
      recent: z.array(memorySchema),
      journal: journalEntrySchema.nullable(),
      comeback: comebackSchema.optional(),
    }),
  }),
  answer: operation({
    summary: 'Answers a question; the answer becomes an explicit memory on its commit',
    access: 'write',
    scoped: true,
    input: z.object({ id: idField, text: boundedText(LIMITS.memory) }),
    output: memorySchema,
  }),
  dismiss: operation({
    summary: 'Dismisses a question for good',
    access: 'write',
    scoped: true,
    input: z.object({ id: idField }),
    output: questionSchema,
  }),
  fulfil: operation({
    summary: 'Marks a commitment as fulfilled',
    access: 'write',
    scoped: true,
    input: z.object({ id: idField, note: boundedText(LIMITS.memory).optional() }),
    output: memorySchema,
  }),
};
