import * as z from 'zod';
import { LIMITS } from '../limits.ts';
import { memorySchema } from '../memory.ts';
import { boundedText, idField, operation, projectField } from './operation.ts';

export const BUDGET = { default: 1_500, perMemory: 100, min: 50, max: 100_000 } as const;

/** The parts of a packet, in the order in which they are printed. */
export const SECTIONS = [
  'constraints',
  'rejected',
  'decisions',
  'conversations',
  'gotchas',
  'patterns',
  'tree',
  'background',
  'quotations',
  'lately',
  'commitments',
  'elsewhere',
] as const;
export type Section = (typeof SECTIONS)[number];

export const explainedSchema = memorySchema.extend({ why: z.string().describe('Why it is in this answer') });

export const packetSchema = z.object({
  text: z.string().describe('The packet as an AI tool reads it'),
  tokens: z.number().describe('An estimate for the text, never above the budget'),
  project: z.string().nullable().describe('Null when the packet covers all projects'),
  memories: z.array(explainedSchema.extend({ section: z.enum(SECTIONS) })),
  questions: z.array(z.object({ id: z.string(), text: z.string() })).describe('What only the user can answer'),
  note: z.string().optional().describe('Why the packet may be incomplete'),
});
export type Packet = z.infer<typeof packetSchema>;

export const taskField = boundedText(LIMITS.memory);
export const filesField = z.array(boundedText(LIMITS.name)).max(100);
export const budgetField = z.int().min(BUDGET.min).max(BUDGET.max);

export const contextOperations = {
  context: operation({
    summary: 'A context packet for a task or files; with neither, the brief of a project',
    access: 'read',
    scoped: true,
    input: z.object({
      project: projectField.optional(),
      task: taskField.optional(),
      files: filesField.optional(),
      limit: z.int().min(1).max(50).default(15),
      budget: budgetField.optional().describe('In tokens: 1,500, or 100 a memory if the limit is over 15'),
      client: idField.optional().describe('Who asks, as the list of served packets will show it'),
      keep: z.boolean().default(true).describe('Whether to list it among the served packets'),
    }),
    output: packetSchema,
  }),
};
