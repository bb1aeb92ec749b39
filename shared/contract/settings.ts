import * as z from 'zod';
import { settingsSchema } from '../settings.ts';
import { none, operation } from './operation.ts';

export const settingsOperations = {
  settings: operation({
    summary: 'The settings in force',
    access: 'owner',
    input: none,
    output: settingsSchema,
  }),
  configure: operation({
    summary: 'Saves settings; a key may be dotted, and null restores its default',
    access: 'owner',
    input: z.object({ changes: z.record(z.string(), z.unknown()) }),
    output: settingsSchema,
  }),
};
