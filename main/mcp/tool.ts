import type { ToolAnnotations } from '@modelcontextprotocol/server';
import * as z from 'zod';
import type { Call } from '../../shared/contract/index.ts';
import type { Core } from '../core/base/core/core.ts';
import type { Project } from '../core/records/projects/project.ts';

/** What one call of a tool has to work with. */
export interface Session {
  /** It acts for the client, so writes are recorded under the client's name. */
  readonly core: Core;
  readonly call: Call;
  /** The named project, else the one that holds these paths or that the client works in. Undefined is all. */
  project(named: string | undefined, paths?: readonly string[]): Promise<Project | undefined>;
}

/** Each form is complete: some clients show their model only the text, others only the data. */
export interface Answer<T> {
  readonly text: string;
  readonly data: T;
}

export interface Tool<I extends z.ZodObject = z.ZodObject, O extends z.ZodObject = z.ZodObject> {
  readonly name: string;
  readonly title: string;
  readonly description: string;
  readonly annotations: ToolAnnotations;
  readonly input: I;
  readonly output: O;
  run(session: Session, input: z.output<I>): Promise<Answer<z.output<O>>>;
}

export function tool<I extends z.ZodObject, O extends z.ZodObject>(spec: Tool<I, O>): Tool<I, O> {
  return spec;
}

export const READS = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false };
export const WRITES = { ...READS, readOnlyHint: false, idempotentHint: false };

export const text = z.string();
export const maybeText = text.optional();
export const projectArgument = maybeText;
export const operationId = maybeText.describe('A retry with it writes once');
export const MAX_LIMIT = 50;

/** A larger number is cut down rather than refused, as the earlier tool did. */
export function limitArgument(usual: number): z.ZodType<number> {
  const limit = z.number().min(1).default(usual);
  return limit.transform((count) => Math.min(Math.floor(count), MAX_LIMIT));
}

export const quotedSchema = z.object({
  id: text,
  project: maybeText,
  kind: text,
  status: text,
  date: text,
  commit: maybeText,
  source: maybeText,
  code: maybeText,
  branch: maybeText,
  text,
  more: z.boolean().optional(),
  gaveUp: maybeText,
  caveat: maybeText,
  why: maybeText,
  discussion: z
    .array(z.object({ id: text, source: text, text }))
    .readonly()
    .optional(),
  replacedBy: z.object({ id: text, text }).optional(),
});

export const answerSchema = z.object({ about: text, note: maybeText });
export const memoriesSchema = answerSchema.extend({ project: maybeText, memories: z.array(quotedSchema) });
