import * as z from 'zod';
import { LIMITS } from '../limits.ts';
import { boundedText, idField, none, operation, projectField } from './operation.ts';

export const projectStatusSchema = z.object({
  name: z.string(),
  path: z.string().nullable().describe('Null when no repository of the project is tracked on this computer'),
  commits: z.number(),
  memories: z.number(),
  embedded: z.number(),
  pending: z.number().describe('Commits that wait to be read'),
  health: z.string().describe('"ok", or a cause'),
  remedy: z.string().optional(),
});
export type ProjectStatus = z.infer<typeof projectStatusSchema>;

export const projectOperations = {
  track: operation({
    summary: 'Adds repositories',
    access: 'owner',
    input: z.object({ paths: z.array(boundedText(LIMITS.name)).min(1) }),
    output: z.object({ projects: z.array(z.object({ name: z.string(), path: z.string(), added: z.boolean() })) }),
  }),
  untrack: operation({
    summary: 'Stops watching a project, and keeps its memories',
    access: 'owner',
    input: z.object({ project: projectField }),
    output: z.object({
      name: z.string(),
      paths: z.array(z.string()),
      kept: z.array(z.string()).describe('Its folders that are still tracked'),
    }),
  }),
  projects: operation({
    summary: 'Which folders make up each project',
    access: 'owner',
    input: none,
    output: z.object({
      projects: z.array(
        z.object({
          id: z.string(),
          name: z.string(),
          remote: z.string().nullable(),
          folders: z.array(z.string()).describe('Those that are tracked on this computer'),
          clones: z.number().describe('How many repositories it has on all computers; worktrees count as one'),
          apartFrom: z.array(z.string()).describe('Projects with the same beginning or remote that are kept apart'),
        }),
      ),
    }),
  }),
  locate: operation({
    summary: "Looks for a project's repository among the folders that are not tracked",
    access: 'owner',
    readsOnly: true,
    input: z.object({ project: projectField }),
    output: z.object({ folders: z.array(z.string()) }),
  }),
  projectJoin: operation({
    summary: 'Makes two projects one, under the name of the first',
    access: 'owner',
    input: z.object({ project: projectField, other: projectField }),
    output: z.object({
      name: z.string(),
      joined: z.string(),
      teams: z.array(z.string()).describe('The teams that get the memories of both from now on'),
    }),
  }),
  projectSeparate: operation({
    summary: 'Makes a tracked folder a project of its own',
    access: 'owner',
    input: z.object({ path: boundedText(LIMITS.name) }),
    output: z.object({
      name: z.string(),
      from: z.string(),
      commits: z.number(),
      memories: z.number(),
      unsorted: z
        .object({ name: z.string(), memories: z.number() })
        .optional()
        .describe('The project that holds the notes which could belong to either'),
    }),
  }),
  projectMove: operation({
    summary: 'Moves a note to another project',
    access: 'owner',
    input: z.object({ id: idField, project: projectField }),
    output: z.object({ id: z.string(), project: z.string() }),
  }),
  index: operation({
    summary: 'Catches up on everything',
    access: 'owner',
    input: z.object({ project: projectField.optional(), vectors: z.boolean().default(true) }),
    output: z.object({
      projects: z.array(z.object({ name: z.string(), commits: z.number(), memories: z.number(), health: z.string() })),
      embedded: z.number(),
    }),
  }),
  status: operation({
    summary: 'Projects, progress and health',
    access: 'read',
    scoped: true,
    input: none,
    output: z.object({
      projects: z.array(projectStatusSchema),
      models: z.object({
        embedding: z.string().nullable().describe('The model in use; null while search is by keyword alone'),
        reranker: z.string().nullable(),
        reason: z.string().optional().describe('Why there is no embedding model'),
      }),
      kinds: z.record(z.string(), z.number()),
      confidence: z.record(z.string(), z.number()),
      warnings: z.array(z.string()).describe('Settings that look wrong, and forges that cannot be read'),
    }),
  }),
};
