import * as z from 'zod';
import { LIMITS } from '../limits.ts';
import { linkSchema, memorySchema } from '../memory.ts';
import { boundedText, idField, operation, projectField, unsavedField } from './operation.ts';

export const whyResultSchema = memorySchema.extend({
  relation: z
    .enum(['wrote', 'earlier', 'tried'])
    .describe('It wrote the lines as they are, shaped an earlier form of them, or was tried there and given up'),
  lines: z.string().optional().describe('The lines that it wrote, such as "4-9, 12"'),
  role: z
    .enum([
      'introduced',
      'changed',
      'moved',
      'restyled',
      'commented',
      'noted',
      'discussed',
      'merged',
      'named',
      'touched',
    ])
    .optional()
    .describe('What its commit did to the lines'),
  note: z.string().optional().describe('The same in words, and whether a reason was written'),
  leads: z.array(z.string()).optional().describe('The pull requests, issues and pages that it or its merge points to'),
  excerpt: z.string().optional().describe('In the first results: the title, and the paragraphs that bear on the code'),
});
export type WhyResult = z.infer<typeof whyResultSchema>;

export const insightSchema = memorySchema.extend({ relevance: z.string().describe('Why it bears on this project') });
export type Insight = z.infer<typeof insightSchema>;

export const graphNodeSchema = z.object({
  id: z.string().describe('A memory id, a project id, "technology:TAG" or "module:PROJECT_ID:FOLDER"'),
  type: z.enum(['project', 'technology', 'module', 'memory']),
  label: z.string(),
  weight: z.number().describe('How many memories it stands for'),
  memory: memorySchema.optional(),
});
export type GraphNode = z.infer<typeof graphNodeSchema>;

export const graphEdgeSchema = z.object({
  from: z.string(),
  to: z.string(),
  type: z.enum(['uses', 'replaced', 'caused', 'reinforces', 'contains']),
  evidence: z.object({ text: z.string(), commits: z.array(z.string()), memories: z.array(z.string()) }),
});
export type GraphEdge = z.infer<typeof graphEdgeSchema>;

const note = boundedText(LIMITS.memory).optional();

export const evolutionOperations = {
  why: operation({
    summary: 'The memories behind a file, some of its lines or a symbol',
    access: 'read',
    scoped: true,
    input: z.object({
      path: boundedText(LIMITS.name).describe('Absolute, or relative to the working directory or the project'),
      lines: z
        .string()
        .regex(/^\s*\d{1,9}(\s*[-,]\s*\d{1,9})?\s*$/, 'is not a line such as 12, or a range such as 12-20')
        .optional(),
      symbol: boundedText(LIMITS.name).optional().describe('Instead of lines: a name such as close or Pool.close'),
      unsaved: unsavedField,
      project: projectField.optional(),
      limit: z.int().min(1).max(200).optional().describe('By default 200, and 10 for a whole file'),
    }),
    output: z.object({ results: z.array(whyResultSchema), note: z.string().optional() }),
  }),
  crossProjectInsights: operation({
    summary: "What other projects learned that bears on a task, or on this project's recent work",
    access: 'read',
    scoped: true,
    input: z.object({
      project: projectField,
      task: boundedText(LIMITS.query).optional(),
      limit: z.int().min(1).max(50).default(5),
    }),
    output: z.object({ insights: z.array(insightSchema) }),
  }),
  graph: operation({
    summary: 'The neighbourhood of a node of the knowledge graph; with no focus, of a project or of all of them',
    access: 'read',
    scoped: true,
    input: z.object({
      focus: idField.optional().describe('A node id, or the name of a technology'),
      project: projectField.optional(),
      limit: z.int().min(1).max(300).default(40).describe('About how many nodes'),
    }),
    output: z.object({
      focus: z.string().nullable(),
      nodes: z.array(graphNodeSchema),
      edges: z.array(graphEdgeSchema),
    }),
  }),
  links: operation({
    summary: 'What replaced what, with the evidence, newest first',
    access: 'read',
    scoped: true,
    input: z.object({
      project: projectField.optional(),
      state: linkSchema.shape.state.default('applied'),
      limit: z.int().min(0).default(50).describe('0 is all'),
    }),
    output: z.object({ links: z.array(linkSchema.extend({ memories: z.tuple([memorySchema, memorySchema]) })) }),
  }),
  supersede: operation({
    summary: 'States that one memory replaces another',
    access: 'write',
    scoped: true,
    input: z.object({ id: idField, by: idField.describe('The successor'), note }),
    output: memorySchema,
  }),
  undo: operation({
    summary: 'Undoes a link, or whatever retired a memory. Indexing does not bring it back',
    access: 'write',
    scoped: true,
    input: z.object({ id: idField.describe('A link, or a memory that is not active') }),
    output: memorySchema,
  }),
  reopen: operation({
    summary: 'Opens a fulfilled commitment, or a closed question that is a memory, again',
    access: 'write',
    scoped: true,
    input: z.object({ id: idField }),
    output: memorySchema,
  }),
  undecide: operation({
    summary: 'Takes back what was decided in the review about two memories, which then wait again',
    access: 'owner',
    input: z.object({ id: idField.describe('The item that was decided'), older: idField, newer: idField }),
    output: z.object({ id: z.string().describe('The item that waits now') }),
  }),
  outdate: operation({
    summary: 'States that a memory no longer holds. A note is saved as its successor; without one it becomes stale',
    access: 'write',
    scoped: true,
    input: z.object({ id: idField, note }),
    output: memorySchema,
  }),
};
