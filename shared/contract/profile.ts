import * as z from 'zod';
import { boundedText, projectField } from './operation.ts';

const bound = boundedText(64);

/** The one filter of the profile. Days are the author's own calendar days, and both ends are included. */
export const rangeSchema = z.object({
  project: projectField.optional(),
  from: bound.optional().describe('2024, 2024-03, 2024-03-04, or an age such as 30d'),
  to: bound.optional().describe('2024, 2024-03 or 2024-03-04; the whole of it is included'),
});
export type Range = z.infer<typeof rangeSchema>;

/** Names a set of the user's commits. Each figure carries one as `behind`; `commitsBehind` lists the set. */
export const selectionSchema = rangeSchema.extend({
  category: bound.optional(),
  technology: bound.optional(),
  pattern: bound.optional(),
  traits: z.array(bound).max(8).optional().describe('All of these hold'),
  hour: z.int().min(0).max(23).optional(),
  weekday: z.int().min(0).max(6).optional().describe('0 is Monday'),
  commit: bound.optional().describe('A full commit id'),
});
export type Selection = z.infer<typeof selectionSchema>;

export const ownCommitSchema = z.object({
  id: z.string(),
  project: z.string(),
  date: z.string(),
  subject: z.string(),
  files: z.number(),
  added: z.number().describe('Lines, without vendored and generated files'),
  removed: z.number(),
  categories: z.array(z.string()),
  memory: z.string().nullable().describe('The id of the memory that stands for the commit'),
  url: z.string().nullable(),
});
export type OwnCommit = z.infer<typeof ownCommitSchema>;

const behind = selectionSchema;

const overview = {
  state: z
    .enum(['ready', 'no-history', 'not-yours', 'none-in-range'])
    .describe("`not-yours`: commits are tracked, but none is by the user's identities"),
  identities: z.array(z.string()),
  commits: z.number(),
  projects: z.number(),
  activeDays: z.number(),
  firstCommit: z.string().nullable(),
  lastCommit: z.string().nullable(),
  careerYears: z.array(z.number()).describe('Every year with a commit, whatever the range'),
  behind: behind.describe('All the commits counted. Add a day, an hour or a weekday to open one cell of a chart'),
};

export const dnaSchema = z.object({
  ...overview,
  narrative: z.array(z.object({ period: z.string(), commits: z.number(), text: z.string(), behind })),
  technologies: z.array(
    z.object({
      tag: z.string(),
      name: z.string(),
      group: z.string(),
      commits: z.number(),
      projects: z.number(),
      months: z.number().describe('Calendar months with a commit'),
      firstUsed: z.string(),
      lastUsed: z.string(),
      depth: z.enum(['deep', 'regular', 'occasional']),
      trend: z.enum(['new', 'rising', 'steady', 'falling', 'dormant']),
      byYear: z.array(z.object({ year: z.number(), commits: z.number() })),
      behind,
    }),
  ),
  patterns: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      commits: z.number(),
      projects: z.array(z.string()).describe('Two or more, unless the commits counted are all of one project'),
      behind,
    }),
  ),
  style: z.array(
    z.object({
      id: z.string(),
      name: z.string().describe('"Gives a reason"'),
      of: z.string().describe('What the sample is: "fixes"'),
      count: z.number(),
      sample: z.number(),
      rate: z.number().nullable().describe('From 0 to 1; null when the sample is empty'),
      reliable: z.boolean().describe('The sample has at least 20 commits'),
      byYear: z.array(z.object({ year: z.number(), count: z.number(), sample: z.number() })),
      behind,
      sampleBehind: behind,
    }),
  ),
  rhythm: z.object({
    hours: z.array(z.number()).describe("24 counts, in the author's time zone"),
    weekdays: z.array(z.number()).describe('7 counts, from Monday'),
    grid: z.array(z.array(z.number())).describe('grid[weekday][hour]'),
    summary: z.string(),
  }),
});
export type Dna = z.infer<typeof dnaSchema>;

const streak = z.object({ days: z.number(), from: z.string(), to: z.string(), behind }).nullable();

export const statsSchema = z.object({
  ...overview,
  added: z.number(),
  removed: z.number(),
  categories: z.array(
    z.object({
      id: z.string(),
      name: z.string().describe('Reads after the count: "race conditions fixed"'),
      singular: z.string().describe('The same, for a count of one'),
      group: z.enum(['problem', 'work']),
      count: z.number(),
      behind,
    }),
  ),
  longestStreak: streak,
  currentStreak: streak,
  busiestDay: z.object({ day: z.string(), commits: z.number(), behind }).nullable(),
  milestones: z.array(z.object({ day: z.string(), title: z.string(), project: z.string(), behind })),
  years: z.array(
    z.object({
      year: z.number(),
      commits: z.number(),
      activeDays: z.number(),
      days: z.record(z.string(), z.number()).describe('Commits on each active day, such as 2024-03-04'),
      languages: z.array(z.object({ tag: z.string(), name: z.string(), commits: z.number(), behind })),
      behind,
    }),
  ),
  languages: z.array(z.object({ tag: z.string(), name: z.string(), commits: z.number(), behind })),
  byProject: z.array(z.object({ name: z.string(), commits: z.number(), behind })),
  hardestFixes: z.array(
    z.object({ commit: ownCommitSchema, signs: z.array(z.string()).describe('Why it ranks here'), behind }),
  ),
});
export type Stats = z.infer<typeof statsSchema>;
