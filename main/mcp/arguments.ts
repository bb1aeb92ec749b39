import { parse, type ParseError } from 'jsonc-parser';
import type { StandardSchemaWithJSON } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { ContinuumError } from '../../shared/errors.ts';
import type { Tool } from './tool.ts';

/** The list of tools is paid for in every conversation, so a schema has only what helps to make a call. */
function lean(schema: z.ZodObject): Record<string, unknown> {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io: 'input' });
  return rest;
}

function unchecked(shown: () => Record<string, unknown>): StandardSchemaWithJSON<unknown> {
  return {
    '~standard': {
      version: 1,
      vendor: 'continuum',
      validate: (value) => ({ value }),
      jsonSchema: { input: shown, output: shown },
    },
  };
}

/** Describes a schema to the client, and leaves checking to `readArguments`, whose errors say more. */
export const described = (schema: z.ZodObject): StandardSchemaWithJSON<unknown> => unchecked(() => lean(schema));

/** An answer names its own fields. The docs list them, and the type checker holds each tool to its `output`. */
export const ANY_ANSWER = unchecked(() => ({ type: 'object' }));

/** Models often send a number as text, a line as a number, a list as JSON text, or one path without its list. */
function mend(value: unknown, expected: string): unknown {
  if (expected === 'number' && typeof value === 'string' && /^\d+$/.test(value)) return Number(value);
  if (expected === 'string' && typeof value === 'number') return String(value);
  if (expected !== 'array' || typeof value !== 'string') return value;
  const errors: ParseError[] = [];
  const list: unknown = parse(value, errors);
  return Array.isArray(list) && errors.length === 0 ? list : [value];
}

export function readArguments(
  { name, input }: Tool,
  given: unknown,
): { input: Record<string, unknown>; note?: string } {
  // Null and "" are how some clients leave an argument out.
  const values = Object.fromEntries(Object.entries(given ?? {}).filter(([, value]) => value !== null && value !== ''));
  for (const issue of input.safeParse(values).error?.issues ?? []) {
    const key = String(issue.path[0]);
    if (issue.code === 'invalid_type' && issue.path.length === 1) values[key] = mend(values[key], issue.expected);
  }
  const parsed = input.safeParse(values);
  const unknown = Object.keys(values).filter((key) => !Object.hasOwn(input.shape, key));
  const takes = `${name} takes ${Object.keys(input.shape).join(', ') || 'no arguments'}.`;
  const ignored =
    unknown.length > 0 ? `Ignored ${JSON.stringify(unknown).slice(1, -1).slice(0, 200)}: ${takes}` : undefined;
  if (parsed.success) return { input: parsed.data, note: ignored };
  const causes = parsed.error.issues
    .slice(0, 5)
    .map(({ path, message }) =>
      values[String(path[0])] === undefined ? `${path.join('.')} is required.` : `${path.join('.')}: ${message}.`,
    );
  throw new ContinuumError('invalid-input', causes.join(' '), ignored ?? takes);
}
