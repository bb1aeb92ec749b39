import * as z from 'zod';
import { LIMITS } from '../limits.ts';
import { boundedText, none, operation, projectField } from './operation.ts';

export const passphraseField = z.string().min(1, 'is empty').max(LIMITS.name);
const remoteField = boundedText(LIMITS.path).describe('Any git URL or path');
const teamField = boundedText(LIMITS.name).describe('The name of a team; needless where there is only one');

export const remoteStatusSchema = z.object({
  remote: z.string().describe('Without any password'),
  encrypted: z.boolean(),
  state: z.enum(['never', 'ok', 'offline', 'failed']).describe('How the last attempt ended'),
  cause: z.string().optional(),
  lastSync: z.string().nullable().describe('When the last attempt that succeeded ended'),
  unsent: z.number().describe('Changes that wait for a push'),
  setAside: z.array(z.object({ path: z.string(), reason: z.string() })),
});
export type RemoteStatus = z.infer<typeof remoteStatusSchema>;

export const teamStatusSchema = remoteStatusSchema.extend({
  name: z.string(),
  author: z.string(),
  projects: z.array(z.string()).describe('Names of the shared projects'),
  offered: z.array(z.string()).describe('Projects that teammates share and this user has not chosen'),
});
export type TeamStatus = z.infer<typeof teamStatusSchema>;

export const syncStatusSchema = z.object({
  autoSync: z.boolean(),
  conversations: z.boolean().describe('Whether this computer sends the passages of conversations to its own remote'),
  personal: remoteStatusSchema.nullable().describe('Null while sync is off'),
  excluded: z.array(z.string()).describe('Names of the projects that stay on this computer'),
  teams: z.array(teamStatusSchema),
});
export type SyncStatus = z.infer<typeof syncStatusSchema>;

export const exchangeSchema = z.object({
  remote: z.string(),
  sent: z.number(),
  received: z.number(),
  unsent: z.number(),
  setAside: remoteStatusSchema.shape.setAside,
});
export type Exchange = z.infer<typeof exchangeSchema>;

const owner = { access: 'owner' } as const;
const teamExchanges = z.object({ teams: z.array(exchangeSchema.extend({ name: z.string() })) });

export const syncOperations = {
  syncStatus: operation({
    ...owner,
    summary: 'The state of sync and of each team, without reaching any remote',
    input: none,
    output: syncStatusSchema,
  }),
  createRemote: operation({
    ...owner,
    summary: 'Makes a bare repository to sync through, in a new or empty folder',
    input: z.object({ path: remoteField }),
    output: z.object({ path: z.string() }),
  }),
  syncInit: operation({
    ...owner,
    summary: 'Turns sync on and takes in what the remote has; with no remote, makes a private one through gh',
    input: z.object({
      remote: remoteField.optional(),
      passphrase: passphraseField.optional().describe('Encrypts a new remote, or unlocks an encrypted one'),
      autoSync: z.boolean().optional(),
    }),
    output: exchangeSchema,
  }),
  syncPush: operation({
    ...owner,
    summary: 'Takes in what the remote has, then sends what it lacks',
    input: none,
    output: exchangeSchema,
  }),
  syncPull: operation({ ...owner, summary: 'Takes in what the remote has', input: none, output: exchangeSchema }),
  syncExclude: operation({
    ...owner,
    summary: 'Keeps a project out of sync, or lets it in again',
    input: z.object({ project: projectField, excluded: z.boolean().default(true) }),
    output: syncStatusSchema,
  }),
  teamAdd: operation({
    ...owner,
    summary: 'Adds a remote that is shared with teammates, for the chosen projects',
    input: z.object({
      remote: remoteField,
      projects: z.array(projectField).default([]),
      name: teamField.optional(),
      author: boundedText(200).optional().describe("By default git's user.name and user.email"),
      passphrase: passphraseField.optional(),
    }),
    output: teamStatusSchema,
  }),
  teamShare: operation({
    ...owner,
    summary: 'Starts or stops sharing a project with a team',
    input: z.object({ team: teamField.optional(), project: projectField, shared: z.boolean().default(true) }),
    output: teamStatusSchema,
  }),
  teamRemove: operation({
    ...owner,
    summary: 'Leaves a team; the memories that came from it stay',
    input: z.object({ team: teamField.optional() }),
    output: z.object({ name: z.string() }),
  }),
  teamPush: operation({
    ...owner,
    summary: "Takes in teammates' memories, then sends the shared projects'; by default for every team",
    input: z.object({ team: teamField.optional() }),
    output: teamExchanges,
  }),
  teamPull: operation({
    ...owner,
    summary: "Takes in teammates' memories; by default for every team",
    input: z.object({ team: teamField.optional() }),
    output: teamExchanges,
  }),
};
