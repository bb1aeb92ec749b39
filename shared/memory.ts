import * as z from 'zod';

export const KINDS = [
  'decision',
  'pattern',
  'gotcha',
  'constraint',
  'rejected',
  'change',
  'fact',
  'preference',
  'commitment',
  'question',
  'skill',
  'moment',
  'relationship',
  'principle',
] as const;
export const kindSchema = z.enum(KINDS);
export type Kind = z.infer<typeof kindSchema>;

/** The other kinds are about the user, and never go to a team. */
export const TEAM_KINDS = ['decision', 'pattern', 'gotcha', 'constraint', 'rejected', 'change', 'fact'] as const;

export const STATUSES = ['active', 'superseded', 'stale', 'abandoned'] as const;
export const statusSchema = z.enum(STATUSES);
export type Status = z.infer<typeof statusSchema>;

export const sentimentSchema = z.enum(['positive', 'negative', 'neutral']);
export type Sentiment = z.infer<typeof sentimentSchema>;

/** `participant` is anyone of whom the forge does not say. */
export const roleSchema = z.enum(['maintainer', 'contributor', 'outsider', 'participant']);
export type Role = z.infer<typeof roleSchema>;

export const sourceSchema = z.object({
  type: z.enum(['commit', 'manual', 'document', 'conversation', 'import', 'comment', 'forge']),
  commit: z.string().optional(),
  files: z.array(z.string()),
  quote: z.string().describe('The words that the memory rests on, verbatim but for redaction'),
  path: z.string().optional().describe('The file that holds the quote, when it is not in a commit message'),
  section: z.string().optional().describe('The heading of a document, or the id of a conversation'),
  author: z.string().optional(),
  lines: z.string().optional().describe('Where in the file, such as "12-14"'),
  anchor: z.string().optional().describe('Fingerprints by which the lines of a note are found after they move'),
  symbol: z.string().optional().describe('The function, type or constant that a comment is on'),
  code: z.string().optional().describe('The line of code that a comment is on'),
  about: z
    .enum(['description', 'review', 'comment', 'issue', 'issue-comment'])
    .optional()
    .describe('What it is on a forge'),
  ref: z.string().optional().describe('Its pull request or issue, such as "#57"'),
  role: roleSchema.optional().describe('What its author is to the project'),
  url: z.string().optional(),
  unmerged: z.boolean().optional().describe('Set when its pull request was closed and never landed'),
});
export type Source = z.infer<typeof sourceSchema>;

export const remarkSchema = sourceSchema.extend({ id: z.string(), date: z.string() });
export type Remark = z.infer<typeof remarkSchema>;

export const claimSchema = z.object({
  how: z.enum(['reverted', 'replaced', 'removed']),
  what: z.string().describe('What was given up: a dependency, a name, a value, or the title of a commit'),
  instead: z.string().optional(),
  where: z.string().optional().describe('The use for which its author gave it up'),
  chosenFor: z.string().optional().describe('The use for which it had been chosen'),
  local: z.boolean().optional().describe('Set when other code still uses it'),
  value: z
    .object({ from: z.string(), to: z.string() })
    .optional()
    .describe('For a setting or a version: the value that was given up, and the one that stands'),
  dependency: z.string().optional(),
  dev: z.boolean().optional().describe('The dependency served only tests, docs or the build'),
  files: z.array(z.string()),
  holds: z
    .boolean()
    .nullable()
    .describe('Whether it is still absent from the main line; null where that cannot be checked'),
});
export type Claim = z.infer<typeof claimSchema>;

export const memorySchema = z.object({
  id: z.string(),
  project: z.string(),
  kind: kindSchema,
  status: statusSchema,
  text: z.string(),
  date: z.string().describe('When it happened, with the offset of the author'),
  source: sourceSchema,
  sources: z.array(sourceSchema).describe('Further sources, when reinforced'),
  tags: z.array(z.string()),
  confidence: z.number(),
  reinforced: z.number(),
  supersededBy: z.string().nullable(),
  sentiment: sentimentSchema,
  pinned: z.boolean(),
  passage: z.boolean().optional().describe('Set when it follows its source, and so cannot be edited or pinned'),
  private: z.boolean().optional().describe('Set when it goes to no team and into no snapshot'),
  title: z.string().optional().describe('The title of its commit'),
  reason: z.string().optional().describe("The author's whole explanation"),
  facts: z.array(z.string()).optional().describe('What its diff shows and its message does not say'),
  claims: z.array(claimSchema).optional().describe('What its diff gave up'),
  leads: z.array(z.string()).optional().describe('The pull requests, issues and pages that its commit points to'),
  discussion: z
    .array(remarkSchema)
    .optional()
    .describe('What was said of its change on the forge: what bears on the question, or in one memory all of it'),
  verified: z.boolean().optional().describe('Set when the code of the main line still bears it out'),
  alternative: z.string().optional(),
  tradeoff: z.string().optional(),
  branch: z.string().optional().describe('Set while the work is on an unmerged branch'),
  closed: z.string().optional().describe('When a question was answered or a commitment fulfilled'),
  successor: z.object({ id: z.string(), text: z.string() }).optional(),
  similarity: z.number().optional(),
  activation: z.number().optional(),
});
export type Memory = z.infer<typeof memorySchema>;

export const historyEntrySchema = z.object({
  time: z.string(),
  action: z.string(),
  note: z.string().optional(),
  by: z.string().optional(),
});
export type HistoryEntry = z.infer<typeof historyEntrySchema>;

export const linkSchema = z.object({
  id: z.string(),
  type: z.enum(['supersedes', 'contradicts', 'reinforces', 'rewrites', 'caused']),
  rule: z.enum([
    'revert',
    'reapply',
    'dependency',
    'replacement',
    'removal',
    'stated',
    'rewrite',
    'repeat',
    'opposite',
    'blame',
  ]),
  state: z
    .enum(['applied', 'pending', 'suspended', 'undone'])
    .describe(
      'Pending waits for review; suspended has a successor that is unmerged, abandoned or reverted, or is not borne out by the code',
    ),
  older: z.string(),
  newer: z.string(),
  evidence: z.string(),
  commit: z.string().optional(),
});
export type Link = z.infer<typeof linkSchema>;

export const memoryDetailSchema = memorySchema.extend({
  message: z.string().describe('The whole text of its source'),
  pages: z
    .array(z.object({ lead: z.string(), url: z.string() }))
    .describe('The addresses of its leads, where they are known'),
  files: z.array(z.string()).describe('Every file that its commit changed'),
  moreFiles: z.number().describe('How many further files it changed, which only its repository can name'),
  hunk: z
    .object({ path: z.string(), text: z.string() })
    .optional()
    .describe('The part of the diff that it is most about'),
  history: z.array(historyEntrySchema),
  replaces: z.array(memorySchema),
  links: z.array(linkSchema),
  commit: z.object({ id: z.string(), author: z.string(), message: z.string(), url: z.string().nullable() }).nullable(),
});
export type MemoryDetail = z.infer<typeof memoryDetailSchema>;

/** A turn of a conversation, served with the others on its matter. Cut short, it may lose the one that changes the rest. */
export const isMatter = ({ passage, source }: Memory): boolean => passage === true && source.type === 'conversation';

export const isEntryId = (id: string): boolean => id.startsWith('j_');
