import * as z from 'zod';

/** Settings of the language-model back ends, documents and conversations. */
export const sourceSettings = {
  model: z.string().default('claude-haiku-4-5-20251001'),
  claudeBin: z.string().optional(),
};
