import * as z from 'zod';
import { LIMITS } from '../limits.ts';
import { memorySchema } from '../memory.ts';
import { journalEntrySchema } from './journal.ts';
import { boundedText, idField, operation, projectField } from './operation.ts';

const listed = z.object({
  count: z.number(),
  first: z
    .array(z.object({ id: z.string(), text: z.string(), characters: z.number().describe('Of its whole source') }))
    .describe('The first 20'),
});
const copies = z.array(z.string()).describe('Copies that cannot be erased');

export const erasureSchema = z.object({
  memories: listed.describe('Those that go'),
  shortened: listed.describe('Those that stay, and lose the words that they quote'),
  commits: z.number().describe('Records of commits that lose words'),
  reviewItems: z.number(),
  journalEntries: z.number(),
  copies,
});
export type Erasure = z.infer<typeof erasureSchema>;

const ofProject = erasureSchema.extend({
  name: z.string(),
  folders: z.array(z.string()).describe('They are no longer tracked'),
});
const project = z.object({ project: projectField });

const conversation = z.object({ id: boundedText(LIMITS.name).describe('Of the conversation, or of a memory from it') });

export const erasingOperations = {
  forgetPreview: operation({
    summary: 'All that forgetting a memory would erase',
    access: 'write',
    scoped: true,
    input: z.object({ id: idField }),
    output: erasureSchema.extend({
      partOf: z.string().optional().describe('Set when the id is that of a part, and this whole memory goes with it'),
    }),
  }),
  forget: operation({
    summary: 'Erases a memory from every byte of the live store, and returns it one last time',
    access: 'write',
    scoped: true,
    input: z.object({ id: idField }),
    output: memorySchema.extend({ copies, erased: erasureSchema.optional() }),
  }),
  forgetEntry: operation({
    summary: 'Erases a journal entry, and returns it one last time',
    access: 'write',
    scoped: true,
    input: z.object({ id: idField }),
    output: journalEntrySchema.extend({ copies }),
  }),
  forgetConversationPreview: operation({
    summary: 'All that forgetting a conversation would erase',
    access: 'owner',
    input: conversation,
    output: erasureSchema,
  }),
  forgetConversation: operation({
    summary: 'Erases all that is kept of a conversation, and never reads it again',
    access: 'owner',
    input: conversation,
    output: erasureSchema,
  }),
  forgetProjectPreview: operation({
    summary: 'All that forgetting a project would erase',
    access: 'owner',
    input: project,
    output: ofProject,
  }),
  forgetProject: operation({
    summary: 'Erases a project here, and on the computers that sync with this one',
    access: 'owner',
    input: project,
    output: ofProject,
  }),
  ignorePreview: operation({
    summary: 'All that another "ignore" setting would erase',
    access: 'owner',
    input: z.object({ ignore: z.array(boundedText(LIMITS.path)) }),
    output: erasureSchema.extend({ problems: z.array(z.string()).describe('New patterns that match nothing') }),
  }),
};
