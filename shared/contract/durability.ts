import * as z from 'zod';
import { LIMITS } from '../limits.ts';
import { boundedText, none, operation, projectField } from './operation.ts';
import { passphraseField, syncOperations } from './sync.ts';

const fileField = boundedText(LIMITS.path);
const forceField = z.boolean().optional().describe('Replace the file even if it is not an earlier one of this kind');

export const checkpointSchema = z.object({
  path: z.string(),
  time: z.string(),
  reason: z.enum(['manual', 'automatic', 'migration', 'restore']).describe('The last two precede what they name'),
  bytes: z.number(),
  problem: z.string().optional().describe('Why it would not restore, if it was verified'),
});
export type Checkpoint = z.infer<typeof checkpointSchema>;

export const EXPORT_FORMATS = ['jsonl', 'markdown'] as const;

export const durabilityOperations = {
  ...syncOperations,
  backup: operation({
    summary: 'Writes one consistent checkpoint, by default into the data folder',
    access: 'owner',
    readsOnly: true,
    input: z.object({ file: fileField.optional(), passphrase: passphraseField.optional(), force: forceField }),
    output: checkpointSchema.extend({ encrypted: z.boolean(), memories: z.number() }),
  }),
  checkpoints: operation({
    summary: 'The checkpoints in the data folder, newest first',
    access: 'owner',
    input: z.object({ verify: z.boolean().optional().describe('Try each one that is not encrypted') }),
    output: z.object({ checkpoints: z.array(checkpointSchema) }),
  }),
  restore: operation({
    summary: 'Verifies a checkpoint, by default the newest that verifies, and puts it in place of the store',
    access: 'owner',
    input: z.object({ file: fileField.optional(), passphrase: passphraseField.optional() }),
    output: z.object({
      path: z.string(),
      memories: z.number(),
      previous: z.string().nullable().describe('Where what was there before is kept'),
      notes: z.array(z.string()).describe('Checkpoints that were passed over, and what became of the settings'),
    }),
  }),
  export: operation({
    summary: 'Writes the whole log as JSON Lines, or the memories as Markdown',
    access: 'owner',
    readsOnly: true,
    input: z.object({
      file: fileField,
      force: forceField,
      format: z.enum(EXPORT_FORMATS).optional().describe('By default Markdown for a name that ends in .md'),
      project: projectField.optional(),
    }),
    output: z.object({ path: z.string(), format: z.enum(EXPORT_FORMATS), memories: z.number() }),
  }),
  import: operation({
    summary: 'Reads an export, a list of memories, or a file of Continuum 0.1',
    access: 'owner',
    input: z.object({ file: fileField, project: projectField.optional().describe('For memories that name none') }),
    output: z.object({
      added: z.number().describe('Memories that are new'),
      events: z.number().describe('Events of an export that are new'),
      refused: z.array(z.object({ text: z.string(), reason: z.string() })),
    }),
  }),
  verify: operation({
    summary: 'Checks the database, every hash of the log, and that the memories follow from it',
    access: 'owner',
    input: none,
    output: z.object({ ok: z.boolean(), events: z.number(), devices: z.number(), problems: z.array(z.string()) }),
  }),
  reindex: operation({
    summary: 'Rebuilds every projection from the log',
    access: 'owner',
    input: z.object({ vectors: z.boolean().default(true) }),
    output: z.object({ events: z.number(), memories: z.number(), embedded: z.number() }),
  }),
};
