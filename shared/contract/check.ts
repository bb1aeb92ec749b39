import * as z from 'zod';
import { LIMITS } from '../limits.ts';
import { explainedSchema, taskField } from './context.ts';
import { operation, projectField } from './operation.ts';

export const RISK_LEVELS = ['low', 'medium', 'high', 'critical'] as const;
const levelSchema = z.enum(RISK_LEVELS);
export type RiskLevel = z.infer<typeof levelSchema>;

const placeSchema = z.object({ path: z.string(), line: z.number() });

const layerSchema = z.object({
  name: z.enum(['rules', 'tail', 'principles', 'precedents']),
  level: levelSchema.nullable().describe('Null when it abstains'),
  said: z.array(z.object({ text: z.string(), place: placeSchema.optional() })),
});
export type Layer = z.infer<typeof layerSchema>;

const verdictSchema = z.object({
  conflicts: z.array(
    explainedSchema.extend({
      warning: z.string().describe('The id by which this warning is dismissed'),
      place: placeSchema.optional().describe('Where the change runs into it'),
    }),
  ),
  precedents: z.array(explainedSchema).describe('The most similar past changes, with how each ended'),
  risk: z.object({ level: levelSchema, reasons: z.array(z.string()), layers: z.array(layerSchema) }),
  note: z.string().optional(),
});
export type Verdict = z.infer<typeof verdictSchema>;

export const checkOperations = {
  check: operation({
    summary: 'What a plan or a change runs into, and how risky it is. Give one of plan, diff, staged and range',
    access: 'read',
    scoped: true,
    input: z.object({
      plan: taskField.optional(),
      diff: z.string().max(LIMITS.diff).optional().describe('A unified diff'),
      staged: z.boolean().optional(),
      range: z.string().min(1).max(LIMITS.name).optional().describe('As git diff takes it, such as main...HEAD'),
      project: projectField.optional(),
    }),
    output: verdictSchema,
  }),
  dismissWarning: operation({
    summary: 'Silences one warning of a check, or brings it back',
    access: 'owner',
    input: z.object({ warning: z.string().max(LIMITS.name), dismissed: z.boolean().default(true) }),
    output: z.object({ warning: z.string(), dismissed: z.boolean() }),
  }),
  gitHook: operation({
    summary: "Reads or switches a project's pre-commit hook, which checks what is staged",
    access: 'owner',
    input: z.object({
      project: projectField.optional(),
      enabled: z.boolean().optional(),
      fail: z.boolean().default(false),
    }),
    output: z.object({ file: z.string(), enabled: z.boolean() }),
  }),
};
