import * as z from 'zod';
import { idField, none, operation } from './operation.ts';

export const toolSchema = z.object({
  id: z.string(),
  name: z.string(),
  installed: z.boolean(),
  state: z
    .enum(['connected', 'disconnected', 'outdated', 'unreadable'])
    .describe('"outdated" is an entry of the earlier tool, or one that names another launcher'),
  file: z.string().describe('The settings file that holds the entry'),
  problem: z.string().optional().describe('Why the file cannot be edited, with the line at fault'),
  snippet: z.string().optional().describe('What to paste into the file by hand, when there is a problem'),
});
export type Tool = z.infer<typeof toolSchema>;

const changedToolSchema = toolSchema.extend({
  changed: z.boolean(),
  backup: z.string().optional().describe('A copy of the file as it was'),
});
export type ChangedTool = z.infer<typeof changedToolSchema>;

const hooksSchema = z.object({ enabled: z.boolean(), file: z.string(), problem: z.string().optional() });

export const findingSchema = z.object({
  name: z.string(),
  level: z.enum(['ok', 'warning', 'failed']),
  detail: z.string(),
  remedy: z.string().optional(),
});
export type Finding = z.infer<typeof findingSchema>;

const editorSchema = z.object({
  id: z.string().describe('Its command'),
  name: z.string(),
  found: z.boolean(),
  extension: z.enum(['installed', 'outdated', 'absent']),
});
export type Editor = z.infer<typeof editorSchema>;

export const integrationOperations = {
  editors: operation({
    summary: 'VS Code and its forks, and which of them have the extension',
    access: 'owner',
    readsOnly: true,
    input: none,
    output: z.object({
      editors: z.array(editorSchema),
      server: z
        .object({
          command: z.string(),
          args: z.array(z.string()).readonly(),
          env: z.record(z.string(), z.string()).optional(),
        })
        .describe('How an editor starts the language server'),
    }),
  }),
  extensionFile: operation({
    summary: 'Puts the extension where an editor can install it from',
    access: 'owner',
    input: none,
    output: z.object({ path: z.string() }),
  }),
  extension: operation({
    summary: "Installs or uninstalls the extension, by each editor's own command",
    access: 'owner',
    input: z.object({
      installed: z.boolean(),
      editors: z.array(idField).optional().describe('Absent means all that are found'),
    }),
    output: z.object({ editors: z.array(editorSchema) }),
  }),
  tools: operation({
    summary: 'The AI tools that Continuum knows, and which are installed and connected',
    access: 'owner',
    input: none,
    output: z.object({ tools: z.array(toolSchema), hooks: hooksSchema }),
  }),
  connect: operation({
    summary: "Adds Continuum to AI tools' settings. A file that cannot be edited is reported in `problem`",
    access: 'owner',
    input: z.object({ tools: z.array(idField).optional().describe('Absent means all that are installed') }),
    output: z.object({ tools: z.array(changedToolSchema) }),
  }),
  disconnect: operation({
    summary: "Takes Continuum out of AI tools' settings, hooks included",
    access: 'owner',
    input: z.object({ tools: z.array(idField).optional().describe('Absent means all that have an entry') }),
    output: z.object({ tools: z.array(changedToolSchema) }),
  }),
  hooks: operation({
    summary: 'Switches the hooks for Claude Code on or off',
    access: 'owner',
    input: z.object({ enabled: z.boolean() }),
    output: hooksSchema,
  }),
  doctor: operation({
    summary: 'Checks the set-up, and starts each entry as its AI tool would',
    access: 'owner',
    input: none,
    output: z.object({ ok: z.boolean(), checks: z.array(findingSchema) }),
  }),
};
