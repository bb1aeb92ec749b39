import * as z from 'zod';
import { addressSchema, backendSchema } from '../settings-sources.ts';
import { variableNameSchema } from '../variable-name.ts';
import { idField, none, operation, projectField } from './operation.ts';

export const backendOfferSchema = z.object({
  backend: backendSchema,
  label: z.string(),
  found: z.boolean(),
  active: z.boolean(),
  local: z.boolean().describe('The text stays on this computer'),
  destination: z.string().describe('A sentence that says where the text would go. Show it before switching on'),
  location: z.string().optional().describe('The program or the address'),
  models: z.array(z.string()).describe('The models that a server offers, without those that it runs elsewhere'),
  changes: z.record(z.string(), z.unknown()).describe('The input of `configure` that switches to it'),
});
export type BackendOffer = z.infer<typeof backendOfferSchema>;

export const modelUsageSchema = z.object({
  backend: backendSchema,
  destination: z.string(),
  dailyLimit: z.number(),
  callsToday: z.number(),
  queued: z.number(),
  trouble: z.string().nullable().describe('Why the last call failed'),
  retryAt: z.string().nullable(),
  days: z
    .array(
      z.object({
        day: z.string(),
        backend: z.string(),
        calls: z.number(),
        failures: z.number(),
        inputTokens: z.number(),
        outputTokens: z.number(),
        costUsd: z.number().describe('As far as the back end reports it'),
      }),
    )
    .describe('The last 30 days, newest first'),
});
export type ModelUsage = z.infer<typeof modelUsageSchema>;

const selection = z.object({
  project: projectField.optional(),
  limit: z.int().min(1).optional().describe('At most this many commits; the daily limit applies as well'),
});

export const enrichOperations = {
  backends: operation({
    summary: 'The language-model back ends, whether each was found, and where it would send text',
    access: 'owner',
    input: z.object({
      backend: backendSchema.optional().describe('Look only for this one, with the settings that follow'),
      url: addressSchema.optional(),
      model: idField.optional(),
      keyEnv: variableNameSchema.optional(),
    }),
    output: z.object({ backends: z.array(backendOfferSchema) }),
  }),
  modelUsage: operation({
    summary: 'Calls to the language model, its daily limit and its queue',
    access: 'owner',
    input: none,
    output: modelUsageSchema,
  }),
  enrichEstimate: operation({
    summary: 'What `enrich` would send, without sending it',
    access: 'owner',
    input: selection,
    output: z.object({
      backend: backendSchema,
      destination: z.string(),
      waiting: z.number().describe('Commits that the model has not read'),
      commits: z.number().describe('How many of them this run would read'),
      tokens: z.number(),
      seconds: z.number().nullable().describe('From earlier calls; null before the first'),
    }),
  }),
  enrich: operation({
    summary: 'Runs the chosen language model over past commits, most valuable first',
    access: 'owner',
    input: selection,
    output: z.object({
      commits: z.number(),
      added: z.number(),
      rejected: z.number(),
      failed: z.number().describe('Commits that stay queued'),
      failure: z.string().nullable().describe('The cause of the last failure'),
      limitReached: z.boolean(),
    }),
  }),
};
