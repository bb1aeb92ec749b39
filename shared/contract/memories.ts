import * as z from 'zod';
import { LIMITS } from '../limits.ts';
import { kindSchema, memoryDetailSchema, memorySchema, statusSchema } from '../memory.ts';
import { boundedText, idField, operation, projectField, unsavedField } from './operation.ts';

export const memoryOperations = {
  list: operation({
    summary: 'Memories of every status, newest first',
    access: 'read',
    scoped: true,
    input: z.object({
      project: projectField.optional(),
      commit: z
        .string()
        .regex(/^[0-9a-f]{4,64}$/i, 'is not a commit id of at least 4 hex digits')
        .optional(),
      status: statusSchema.optional(),
      kind: kindSchema.optional(),
      noise: z.boolean().default(true).describe('Include version bumps, formatting and the commits of bots'),
      checked: z
        .boolean()
        .default(false)
        .describe('With what this computer has held against the code: claims and verified'),
      limit: z.int().min(0).default(50).describe('0 is all'),
    }),
    output: z.object({ memories: z.array(memorySchema) }),
  }),
  show: operation({
    summary: 'One memory with its commit and history',
    access: 'read',
    scoped: true,
    input: z.object({
      id: idField,
      change: z.boolean().default(false).describe('Also read its files and its hunk from the repository'),
    }),
    output: memoryDetailSchema,
  }),
  add: operation({
    summary: 'Saves a memory',
    access: 'write',
    scoped: true,
    input: z.object({
      project: projectField,
      text: boundedText(LIMITS.memory),
      kind: kindSchema.optional(),
      supersedes: idField.optional(),
      file: boundedText(LIMITS.name).optional().describe('The code that it is about: FILE[:LINE[-LINE]]'),
      unsaved: unsavedField,
      operationId: idField.optional().describe('A repeated id writes once'),
      private: z.boolean().optional().describe('Keep it from every team, and out of CONTINUUM.md'),
    }),
    output: memorySchema.extend({ sharedWith: z.array(z.string()).optional().describe('The teams that it goes to') }),
  }),
  teamsOf: operation({
    summary: 'The teams that a project is shared with',
    access: 'read',
    scoped: true,
    input: z.object({ project: projectField }),
    output: z.object({ teams: z.array(z.string()) }),
  }),
  edit: operation({
    summary: 'Corrects, pins or unpins a memory',
    access: 'write',
    scoped: true,
    input: z.object({
      id: idField,
      text: boundedText(LIMITS.memory).optional(),
      kind: kindSchema.optional(),
      tags: z.array(boundedText(64)).max(32).optional(),
      pinned: z.boolean().optional(),
    }),
    output: memorySchema,
  }),
  use: operation({
    summary: 'Records that a memory was opened or confirmed, which raises its activation',
    access: 'write',
    scoped: true,
    input: z.object({
      id: idField,
      how: z.enum(['opened', 'confirmed']),
      note: boundedText(LIMITS.memory).optional(),
    }),
    output: memorySchema,
  }),
};
