import * as z from 'zod';

/** Settings of sync and checkpoints. */
export const syncSettings = {
  sync: z
    .object({ enabled: z.boolean().default(false), repo: z.string().optional(), autoSync: z.boolean().default(false) })
    .prefault({}),
};
