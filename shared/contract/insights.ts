import * as z from 'zod';
import { LIMITS } from '../limits.ts';
import { kindSchema, memorySchema, statusSchema } from '../memory.ts';
import { boundedText, operation } from './operation.ts';
import { dnaSchema, ownCommitSchema, rangeSchema, selectionSchema, statsSchema } from './profile.ts';

const chainStepSchema = z.object({
  id: z.string(),
  date: z.string(),
  status: statusSchema,
  label: z.string().describe('A few words: the technology that it brought in, or the start of its text'),
  text: z.string(),
});

export const timelineItemSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('memory'),
    id: z.string(),
    date: z.string(),
    memory: memorySchema,
    chain: z.array(chainStepSchema).describe('Oldest first, this memory included; empty if it stands alone'),
    reinforcements: z.array(z.object({ date: z.string().nullable(), commit: z.string().nullable() })),
  }),
  z.object({
    type: z.literal('journal'),
    id: z.string(),
    date: z.string(),
    project: z.string().nullable(),
    author: z.string(),
    text: z.string(),
    causedBy: z.string().nullable(),
  }),
]);
export type TimelineItem = z.infer<typeof timelineItemSchema>;

export const foundRepositorySchema = z.object({
  path: z.string(),
  name: z.string(),
  tracked: z.boolean(),
  commits: z.number().describe('Without merges'),
  ownCommits: z.number().describe('By the identities in force and the suggested ones'),
  lastCommit: z.string().nullable(),
  problem: z.string().optional().describe('Why git cannot read it; it cannot be tracked'),
});
export type FoundRepository = z.infer<typeof foundRepositorySchema>;

export const identitySchema = z.object({
  email: z.string(),
  name: z.string(),
  commits: z.number(),
  projects: z.number(),
  selected: z.boolean().describe('It counts as the user now'),
  suggested: z.boolean().describe('It is very likely the user: tick it at first run'),
  reason: z.string().nullable().describe('Why it may be the user'),
});
export type Identity = z.infer<typeof identitySchema>;

const folders = z.array(boundedText(LIMITS.name)).max(2000);

export const insightOperations = {
  dna: operation({
    summary: "The developer's profile, from their own commits",
    access: 'read',
    scoped: true,
    input: rangeSchema,
    output: dnaSchema,
  }),
  stats: operation({
    summary: "Career statistics, from the developer's own commits",
    access: 'read',
    scoped: true,
    input: rangeSchema,
    output: statsSchema,
  }),
  commitsBehind: operation({
    summary: 'The commits behind a figure of dna or stats, newest first',
    access: 'read',
    scoped: true,
    input: selectionSchema.extend({
      offset: z.int().min(0).default(0),
      limit: z.int().min(1).max(1000).default(50),
    }),
    output: z.object({ total: z.number(), commits: z.array(ownCommitSchema) }),
  }),
  timeline: operation({
    summary: 'Memories and journal entries, newest first, with what replaced and reinforced them',
    access: 'read',
    scoped: true,
    input: rangeSchema.extend({
      kind: z.enum([...kindSchema.options, 'journal']).optional(),
      technology: boundedText(64).optional().describe('A tag'),
      topic: boundedText(LIMITS.query).optional().describe('Only what a search for this finds'),
      show: z
        .enum(['all', 'reasoned', 'evolved'])
        .default('all')
        .describe('`reasoned` leaves out plain changes; `evolved` keeps only chains and reinforced memories'),
      offset: z.int().min(0).default(0).describe('Any page is as quick as the first'),
      limit: z.int().min(1).max(500).default(50),
    }),
    output: z.object({
      total: z.number(),
      items: z.array(timelineItemSchema),
      months: z.array(z.object({ month: z.string(), count: z.number(), offset: z.number() })),
      kinds: z.array(z.object({ kind: z.string(), count: z.number() })).describe('Choices for the filter'),
      technologies: z.array(z.object({ tag: z.string(), name: z.string(), count: z.number() })),
    }),
  }),
  discover: operation({
    summary: 'Finds repositories in the usual code folders, or in the given ones',
    access: 'owner',
    input: z.object({ folders: folders.optional() }),
    output: z.object({
      repositories: z.array(foundRepositorySchema),
      searched: z.array(z.string()),
      truncated: z.boolean().describe('The search stopped at its limit; choose a folder to look further'),
    }),
  }),
  identities: operation({
    summary: 'The authors of some repositories, those likely to be the user first. Save the choice with configure',
    access: 'owner',
    input: z.object({
      paths: folders.optional().describe('By default the tracked repositories'),
      query: boundedText(LIMITS.name).optional().describe('Part of a name or an address'),
      limit: z.int().min(1).max(1000).default(50).describe('Selected and suggested ones are never left off'),
    }),
    output: z.object({
      identities: z.array(identitySchema),
      total: z.number(),
      confirmed: z.boolean().describe('The settings name the identities; otherwise they come from git'),
    }),
  }),
};
