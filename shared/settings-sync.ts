import * as z from 'zod';

const projectList = z.array(z.string().min(1)).default([]);

export const teamSettingsSchema = z.looseObject({
  name: z.string().min(1),
  repo: z.string().min(1),
  /** What teammates see as the author of this user's memories. */
  author: z.string().min(1),
  /** Ids or names of the projects that are shared. */
  projects: projectList,
});
export type TeamSettings = z.output<typeof teamSettingsSchema>;

export const WHAT_IS_SENT =
  'Sends what you and the assistant wrote, with secrets removed, and the commits and file names that it is tied to. ' +
  'It goes to your own remote and your other computers, and never to a team.';

/** Settings of sync and checkpoints. */
export const syncSettings = {
  sync: z
    .object({
      enabled: z.boolean().default(false),
      repo: z.string().nullish(),
      autoSync: z.boolean().default(false),
      /** Whether the passages of conversations are sent too. */
      conversations: z.boolean().default(false),
      everyMinutes: z.number().positive().default(5),
      /** Ids or names of the projects that stay on this computer. */
      exclude: projectList,
      ghBin: z.string().min(1).optional(),
    })
    .prefault({}),
  teams: z.array(teamSettingsSchema).default([]),
  checkpoints: z
    .object({
      /** How many automatic ones to keep; 0 makes none. */
      keep: z.int().min(0).max(100).default(3),
      everyHours: z.number().positive().default(24),
    })
    .prefault({}),
};
