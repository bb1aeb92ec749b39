import * as z from 'zod';
import { memorySchema } from '../memory.ts';
import { idField, operation } from './operation.ts';

export const durabilityOperations = {
  forget: operation({
    summary: 'Erases a memory from every byte of the live store, and returns it one last time',
    access: 'write',
    scoped: true,
    input: z.object({ id: idField }),
    output: memorySchema.extend({ copies: z.array(z.string()).describe('Copies that could not be erased') }),
  }),
};
