import * as z from 'zod';
import { LIMITS } from '../limits.ts';
import { forgeKindSchema, TOKEN } from '../settings-sources.ts';
import { variableNameSchema } from '../variable-name.ts';
import { boundedText, none, operation, projectField } from './operation.ts';

const offerSchema = z.object({ project: z.string(), kind: forgeKindSchema, url: z.string() });

export const forgeSchema = offerSchema.extend({
  tokenEnv: z.string().optional(),
  tokenFrom: z.string().optional().describe('Where the token of the last reading came from, if it had one'),
  pullRequests: z.number(),
  lastRead: z.string().nullable().describe('When it was last read to the end'),
  health: z.string().describe('"ok", or a cause and its remedy'),
});
export type ForgeInfo = z.infer<typeof forgeSchema>;

export const forgeOperations = {
  forges: operation({
    summary: 'The projects whose pull requests and issues are read, and those whose remote is on a known forge',
    access: 'owner',
    readsOnly: true,
    input: none,
    output: z.object({ forges: z.array(forgeSchema), offers: z.array(offerSchema) }),
  }),
  forgeAdd: operation({
    summary: "Opts a project's pull requests and issues in",
    access: 'owner',
    input: z.object({
      project: projectField,
      kind: forgeKindSchema.optional(),
      url: boundedText(LIMITS.name)
        .optional()
        .describe("The repository's page, or the forge's. By default, from the remote"),
      tokenEnv: variableNameSchema.optional(),
      token: z.string().trim().regex(TOKEN, 'is not a token').optional().describe("Kept in the system's key store"),
    }),
    output: forgeSchema,
  }),
  forgeRefresh: operation({
    summary: "Reads a project's pull requests now",
    access: 'owner',
    input: z.object({
      project: projectField,
      all: z.boolean().default(false).describe('Also those that look unchanged'),
    }),
    output: forgeSchema,
  }),
  forgeRemove: operation({
    summary: "Stops reading a project's pull requests, and erases what was read if asked to",
    access: 'owner',
    input: z.object({ project: projectField, erase: z.boolean().default(false) }),
    output: z.object({
      project: z.string(),
      passages: z.number(),
      erased: z.boolean(),
      copies: z.array(z.string()).describe('The checkpoints and backups that may still hold what was erased'),
    }),
  }),
};
