import * as z from 'zod';
import { memorySchema } from '../memory.ts';
import { operation, projectField } from './operation.ts';

export const servingOperations = {
  context: operation({
    summary: 'What matters most about a project',
    access: 'read',
    scoped: true,
    input: z.object({ project: projectField.optional(), limit: z.int().min(1).max(50).default(15) }),
    output: z.object({ memories: z.array(memorySchema) }),
  }),
};
