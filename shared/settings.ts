import * as z from 'zod';
import { sourceSettings } from './settings-sources.ts';
import { syncSettings } from './settings-sync.ts';

export const DEFAULT_IGNORE = [
  '.env*',
  '*.pem',
  '*.key',
  '*.p12',
  '*.pfx',
  '*.keystore',
  '*secret*',
  'id_rsa*',
  'id_ed25519*',
  '.netrc',
  '.npmrc',
  'credentials',
  'credentials.json',
];

export const settingsSchema = z.object({
  projects: z.array(z.object({ path: z.string().min(1), name: z.string().min(1).optional() })).default([]),
  port: z.int().min(0).max(65535).default(3100),
  ignore: z.array(z.string().min(1)).default(DEFAULT_IGNORE),
  /** Absent means git's own `user.email`. */
  identities: z.array(z.string().min(1)).optional(),
  shortcut: z.string().min(1).default('CommandOrControl+Shift+Space'),
  theme: z.enum(['system', 'light', 'dark']).default('system'),
  startAtLogin: z.boolean().default(false),
  paused: z.boolean().default(false),
  /** Whether greetings, questions and heavy work follow the hours in which the user commits. */
  clock: z.boolean().default(true),
  ...sourceSettings,
  ...syncSettings,
});

export type Settings = z.output<typeof settingsSchema>;
