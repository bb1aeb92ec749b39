import * as z from 'zod';
import { variableNameSchema } from './variable-name.ts';

export const BACKENDS = ['rules', 'claude', 'codex', 'gemini', 'ollama', 'openai'] as const;
export const backendSchema = z.enum(BACKENDS);
export type BackendName = z.infer<typeof backendSchema>;

export const TRANSCRIPT_TOOLS = ['claude-code', 'codex', 'gemini'] as const;
export const transcriptToolSchema = z.enum(TRANSCRIPT_TOOLS);
export type TranscriptTool = z.infer<typeof transcriptToolSchema>;

/** What opting a tool in agrees to. */
export const WHAT_IS_KEPT =
  'Continuum keeps what you and the assistant wrote, with secrets removed and without code, logs or tool output. ' +
  'It outlives the transcript, is served to your connected AI tools, is synced only if you choose, and never goes to a team.';

export const addressSchema = z.url({ protocol: /^https?$/, error: 'is not an http:// or https:// address' });
const name = z.string().min(1);

const extractor = z.object({
  backend: backendSchema.default('rules'),
  url: addressSchema.optional(),
  model: name.optional(),
  /** The program of the `claude`, `codex` or `gemini` back end, when it is not on the PATH. */
  bin: name.optional(),
  /** The environment variable that holds the server's key. The key itself is never stored. */
  apiKeyEnv: variableNameSchema.optional(),
  dailyLimit: z.int().min(0).optional(),
  timeoutSeconds: z.number().positive().max(3_600).default(120),
  /** Where to look for local model servers, in place of their usual ports. */
  servers: z.array(addressSchema).optional(),
  reviewers: z.array(z.object({ backend: z.enum(['ollama', 'openai']), url: addressSchema, model: name })).default([]),
});

const documents = z.object({
  /** Whether ADRs and the purpose and architecture sections of a README are read unasked. */
  defaults: z.boolean().default(true),
  /** `path` is a file, folder or glob in the project's repository, or the absolute path of the user's own notes. */
  include: z.array(z.object({ project: name, path: name, sections: z.array(name).optional() })).default([]),
  exclude: z.array(z.object({ project: name, path: name })).default([]),
});

const conversations = z.object({
  /** The tools whose transcripts may be read. */
  tools: z.array(transcriptToolSchema).default([]),
  /** Those among them of which only quotes are kept, and not all that was said. */
  quotesOnly: z.array(transcriptToolSchema).default([]),
  /** Whether the app still asks to keep more of those. */
  ask: z.boolean().default(true),
  idleMinutes: z.number().min(0).default(30),
  minMessages: z.int().min(1).default(5),
});

export const FORGE_KINDS = ['github', 'gitlab', 'gitea'] as const;
export const forgeKindSchema = z.enum(FORGE_KINDS);
export type ForgeKind = z.infer<typeof forgeKindSchema>;
export const REPOSITORY = /^(?!(?:.*\/)?\.\.?(?:\/|$))[\w.~+-]+(?:\/[\w.~+-]+)+$/;
/** What a header can carry. */
export const TOKEN = /^[!-~]{1,4096}$/;

const forgeRepository = z.object({
  project: name,
  kind: forgeKindSchema,
  /** The forge's own address. */
  url: addressSchema.refine((url) => !url.includes('@'), 'must not hold a name or a password'),
  repository: z.string().regex(REPOSITORY, 'is not OWNER/NAME'),
  /** The variable that holds the token, or whether the system's key store does. The token itself is never stored. */
  tokenEnv: variableNameSchema.optional(),
  keyStore: z.boolean().optional(),
});
export type ForgeSetting = z.infer<typeof forgeRepository>;

const forge = z.object({ repositories: z.array(forgeRepository).default([]), glabBin: name.optional() });

/** Settings of the language-model back ends, documents, conversations and forges. */
export const sourceSettings = {
  model: z.string().default('claude-haiku-4-5-20251001'),
  claudeBin: z.string().optional(),
  extractor: extractor.prefault({}),
  documents: documents.prefault({}),
  conversations: conversations.prefault({}),
  forge: forge.prefault({}),
};
