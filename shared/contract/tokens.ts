import * as z from 'zod';
import { boundedText, none, operation, projectField } from './operation.ts';

const tokenSchema = z.object({
  name: z.string(),
  readOnly: z.boolean(),
  projects: z.array(z.string()).nullable().describe('The projects that it may see; null is all'),
  created: z.string(),
});
export type Token = z.infer<typeof tokenSchema>;

const nameField = boundedText(64).regex(/^[\p{L}\p{N}][\p{L}\p{N} ._@-]*$/u, 'takes letters, digits, spaces and ._@-');

export const tokenOperations = {
  tokens: operation({
    summary: 'The named tokens of the HTTP server, without their secrets',
    access: 'owner',
    input: none,
    output: z.object({
      tokens: z.array(tokenSchema),
      url: z.string().nullable().describe('Where the server listens; null when it is not running'),
    }),
  }),
  createToken: operation({
    summary: 'Makes a named token. Its secret is shown this once',
    access: 'owner',
    input: z.object({
      name: nameField,
      readOnly: z.boolean().default(false),
      projects: z.array(projectField).min(1).optional(),
    }),
    output: tokenSchema.extend({ token: z.string() }),
  }),
  revokeToken: operation({
    summary: 'Ends a named token at once',
    access: 'owner',
    input: z.object({ name: nameField }),
    output: z.object({ name: z.string() }),
  }),
  signInLink: operation({
    summary: 'A one-time link that signs a browser in',
    access: 'owner',
    input: none,
    output: z.object({ url: z.string() }),
  }),
};
