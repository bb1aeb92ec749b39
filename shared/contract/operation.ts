import * as z from 'zod';
import { LIMITS } from '../limits.ts';

/** `owner` operations touch settings or files, so only the owner of the data folder may call them. */
export type Access = 'read' | 'write' | 'owner';

export interface Operation<I extends z.ZodType = z.ZodType, O extends z.ZodType = z.ZodType> {
  readonly summary: string;
  readonly access: Access;
  /** The handler honours a caller who is limited to some projects. Such callers are refused everywhere else. */
  readonly scoped?: true;
  /** An `owner` operation that changes nothing in the store, and so works on a full or read-only disk. */
  readonly readsOnly?: true;
  readonly input: I;
  readonly output: O;
}

export function operation<I extends z.ZodType, O extends z.ZodType>(spec: Operation<I, O>): Operation<I, O> {
  return spec;
}

export function boundedText(limit: number): z.ZodString {
  return z.string().max(limit, `is over the limit of ${limit} characters`).trim().min(1, 'is empty');
}

export const none = z.object({});
export const idField = boundedText(LIMITS.name);
export const projectField = boundedText(LIMITS.name).describe('A project name in any letter case, or a path');
export const unsavedField = z
  .string()
  .max(LIMITS.document)
  .optional()
  .describe('The text of the file, where an editor has not saved it');
