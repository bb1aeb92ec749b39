import * as z from 'zod';
import { LIMITS } from '../limits.ts';
import { memorySchema } from '../memory.ts';
import { transcriptToolSchema } from '../settings-sources.ts';
import { enrichOperations } from './enrich.ts';
import { forgeOperations } from './forge.ts';
import { journalOperations } from './journal.ts';
import { boundedText, none, operation, projectField } from './operation.ts';
import { questionOperations } from './questions.ts';
import { reviewOperations } from './review.ts';

export const documentSchema = z.object({
  project: z.string(),
  path: z.string().describe('Relative to the repository; absolute for your own notes'),
  via: z.enum(['default', 'manifest', 'added', 'notes']),
  memories: z.number(),
  status: z.string().optional().describe('The status of an ADR'),
  skipped: z.string().optional().describe('Why it is not read'),
});
export type DocumentInfo = z.infer<typeof documentSchema>;

const conversationSchema = z.object({
  id: z.string(),
  project: z.string(),
  date: z.string(),
  opening: z.string().describe('How the user began it'),
  passages: z.number(),
  memories: z.number(),
  commits: z.array(z.string()).describe('Those that it led to'),
});
export type ConversationInfo = z.infer<typeof conversationSchema>;

const documents = z.object({ documents: z.array(documentSchema) });
const pathField = boundedText(LIMITS.name);

export const sourceOperations = {
  ...reviewOperations,
  ...enrichOperations,
  ...questionOperations,
  ...journalOperations,
  ...forgeOperations,
  docs: operation({
    summary: 'The documents that are read',
    access: 'owner',
    input: z.object({ project: projectField.optional() }),
    output: documents,
  }),
  docsAdd: operation({
    summary: 'Adds a file, folder or glob of a repository, or a folder of your own notes, and reads it',
    access: 'owner',
    input: z.object({
      path: pathField,
      project: projectField.optional().describe('By default, the project that holds the path, else "notes"'),
      sections: z.array(pathField).optional().describe('Only the sections with these headings'),
    }),
    output: documents,
  }),
  docsRemove: operation({
    summary: 'Stops reading documents, and retires their facts',
    access: 'owner',
    input: z.object({ path: pathField, project: projectField.optional() }),
    output: documents,
  }),
  transcriptTools: operation({
    summary: 'The AI tools whose conversations can be read; the setting `conversations.tools` opts in',
    access: 'owner',
    input: none,
    output: z.object({
      tools: z.array(
        z.object({
          tool: transcriptToolSchema,
          label: z.string(),
          folder: z.string(),
          found: z.boolean(),
          enabled: z.boolean(),
        }),
      ),
    }),
  }),
  conversations: operation({
    summary: 'The conversations of which something is kept, newest first',
    access: 'owner',
    input: z.object({ project: projectField.optional() }),
    output: z.object({ conversations: z.array(conversationSchema) }),
  }),
  reflect: operation({
    summary: 'Reads conversations now, without waiting for them to fall idle',
    access: 'owner',
    input: z.object({
      files: z.array(pathField).default([]).describe('By default, the transcripts of the tools that are opted in'),
      project: projectField.optional().describe('Only this project; with files, the project to put them in'),
    }),
    output: z.object({
      conversations: z.number(),
      memories: z.array(memorySchema),
      passages: z.number().describe('How many are new'),
      rejected: z.number(),
      notes: z.array(z.string()).describe('What was skipped, and why'),
    }),
  }),
};
