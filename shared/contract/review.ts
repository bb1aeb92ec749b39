import * as z from 'zod';
import { plural } from '../format.ts';
import { kindSchema, memorySchema, sourceSchema } from '../memory.ts';
import { idField, operation, projectField } from './operation.ts';

export const reviewItemSchema = z.object({
  id: z.string(),
  type: z.string().describe('"unsafe", "contradiction", "rejected", or the type of a proposed link between memories'),
  project: z.string(),
  text: z.string(),
  reason: z.string(),
  memories: z.array(memorySchema).describe('The stored memories that it concerns'),
  choices: z.object({ accept: z.string(), decline: z.string() }).describe('What each answer does, as a button label'),
  rule: z.string().optional().describe('The validator that stopped it'),
  kind: kindSchema.optional(),
  date: z.string().optional(),
  source: sourceSchema.optional(),
  earlier: z
    .object({ accepted: z.number(), declined: z.number() })
    .optional()
    .describe('How the user decided similar items'),
});
export type ReviewItem = z.infer<typeof reviewItemSchema>;

export function describeEarlier({ earlier, choices }: Pick<ReviewItem, 'earlier' | 'choices'>): string | undefined {
  return (
    earlier &&
    `For similar ones you chose "${choices.accept}" ${plural(earlier.accepted, 'time')} and "${choices.decline}" ${plural(earlier.declined, 'time')}.`
  );
}

// Held text must never reach an AI tool, so both are for the owner alone.
export const reviewOperations = {
  review: operation({
    summary: 'What waits for a decision, and what the gate rejected',
    access: 'owner',
    input: z.object({
      project: projectField.optional(),
      limit: z.int().min(0).default(100).describe('Of each list; 0 is all'),
    }),
    output: z.object({
      pending: z.array(reviewItemSchema),
      rejected: z.array(reviewItemSchema),
      totals: z.object({ pending: z.number(), rejected: z.number() }),
    }),
  }),
  decide: operation({
    summary: 'Accepts or declines an item of the review; accepting a rejection overrules the gate',
    access: 'owner',
    input: z.object({ id: idField, accept: z.boolean() }),
    output: z.object({ id: z.string(), accepted: z.boolean(), memories: z.array(memorySchema) }),
  }),
};
