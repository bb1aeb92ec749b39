import * as z from 'zod';
import { LIMITS } from '../limits.ts';
import { memorySchema } from '../memory.ts';
import { checkOperations } from './check.ts';
import { budgetField, contextOperations, filesField, packetSchema, taskField } from './context.ts';
import { dayOperations } from './day.ts';
import { integrationOperations } from './integrations.ts';
import { boundedText, idField, operation, projectField } from './operation.ts';
import { tokenOperations } from './tokens.ts';

const testResultSchema = z.object({ name: z.string(), passed: z.boolean(), failures: z.array(z.string()) });
export type TestResult = z.infer<typeof testResultSchema>;

const testFileField = boundedText(LIMITS.name).describe('By default, continuum.tests.json at the top of the project');

export const packetOperations = {
  packets: operation({
    summary: 'The last packets that were served, newest first',
    access: 'owner',
    input: z.object({ limit: z.int().min(1).max(50).default(20) }),
    output: z.object({
      packets: z.array(
        z.object({
          id: z.number(),
          time: z.string(),
          client: z.string(),
          project: z.string().nullable(),
          task: z.string().nullable().describe('The task or the files; null for a brief'),
          text: z.string(),
          tokens: z.number(),
          memories: z.array(z.string()).describe('Their ids'),
        }),
      ),
    }),
  }),

  memoryTests: operation({
    summary: "Runs a project's memory tests",
    access: 'owner',
    input: z.object({ project: projectField.optional(), file: testFileField.optional() }),
    output: z.object({ file: z.string(), passed: z.number(), failed: z.number(), results: z.array(testResultSchema) }),
  }),
  ablate: operation({
    summary: 'What changes in a packet, and which memory tests fail, without one memory. Nothing is stored',
    access: 'owner',
    input: z.object({
      id: idField,
      task: taskField,
      project: projectField.optional().describe("By default, the memory's own"),
      files: filesField.optional(),
      budget: budgetField.optional(),
      file: testFileField.optional(),
    }),
    output: z.object({
      memory: memorySchema,
      removed: z.array(memorySchema),
      added: z.array(memorySchema),
      before: packetSchema,
      after: packetSchema,
      tests: z
        .object({ file: z.string(), total: z.number(), broken: z.array(testResultSchema) })
        .nullable()
        .describe('The tests that pass with the memory and fail without it; null when there is no file'),
    }),
  }),
  snapshot: operation({
    summary: 'Writes CONTINUUM.md at the top of a project',
    access: 'owner',
    input: z.object({ project: projectField.optional(), write: z.boolean().default(true) }),
    output: z.object({ project: z.string(), path: z.string(), text: z.string(), changed: z.boolean() }),
  }),
};

export const servingOperations = {
  ...contextOperations,
  ...packetOperations,
  ...checkOperations,
  ...dayOperations,
  ...integrationOperations,
  ...tokenOperations,
};
