import * as z from 'zod';
import { LIMITS } from '../limits.ts';
import { kindSchema, memorySchema } from '../memory.ts';
import { boundedText, operation, projectField } from './operation.ts';

export const SEARCH_MODES = ['hybrid', 'keyword', 'semantic', 'exact'] as const;

export const searchOperations = {
  search: operation({
    summary: 'Ranked memories',
    access: 'read',
    scoped: true,
    input: z.object({
      query: boundedText(LIMITS.query),
      project: projectField.optional(),
      kind: kindSchema.optional(),
      since: boundedText(64).optional().describe('A date such as 2026-03-04, or an age such as 30d, 6w, 3m or 1y'),
      limit: z.int().min(1).max(1000).default(10),
      mode: z.enum(SEARCH_MODES).default('hybrid'),
      typing: z.boolean().default(false).describe('The last word may be unfinished, and speed matters most'),
    }),
    output: z.object({
      results: z.array(memorySchema),
      note: z.string().optional().describe('Why the answer may be incomplete'),
    }),
  }),
};
