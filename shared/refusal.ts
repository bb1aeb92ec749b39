// Programs are told the path of the field that is wrong. People are told a sentence.
import type * as z from 'zod';
import { ContinuumError } from './errors.ts';

const NOUNS: Readonly<Record<string, string>> = {
  url: 'address',
  keyEnv: 'variable',
  apiKeyEnv: 'variable',
  ignore: 'pattern',
  idleMinutes: 'time',
  minMessages: 'number of messages',
};

/** What a value that is out of its range must be, to follow its name. */
export function describeBounds(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'invalid_type' && issue.expected === 'int') return 'must be a whole number';
  if (issue.code !== 'too_small' && issue.code !== 'too_big') return undefined;
  const isNumber = issue.origin === 'number' || issue.origin === 'int';
  if (issue.code === 'too_small')
    return isNumber ? `must be ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}` : 'is empty';
  if (isNumber) return `must be at most ${issue.maximum}`;
  return `is over the limit of ${issue.maximum} ${issue.origin === 'string' ? 'characters' : 'entries'}`;
}

function describeIssue(issue: z.core.$ZodRawIssue): string {
  if (issue.code === 'invalid_value') return `must be one of ${issue.values.join(', ')}`;
  if (issue.code === 'invalid_type' && issue.expected === 'number') return 'must be a number';
  return describeBounds(issue) ?? (issue.input === undefined ? 'is missing' : 'is not valid');
}

/** "The folder" for `folders.0`, and "The daily limit" for `extractor.dailyLimit`. */
function nameField(path: readonly PropertyKey[]): string {
  const key = path.findLast((part) => typeof part === 'string') ?? 'input';
  const words = NOUNS[key] ?? key.replace(/[A-Z]/g, ' $&').toLowerCase();
  return `The ${typeof path.at(-1) === 'number' ? words.replace(/ies$/, 'y').replace(/s$/, '') : words}`;
}

/** A sentence for each field of a value that a schema refuses, with the first thing that is wrong with it. */
export function explainRefusal(schema: z.ZodType, value: unknown): string[] {
  const issues = schema.safeParse(value, { error: describeIssue }).error?.issues ?? [];
  return [...Map.groupBy(issues, ({ path }) => nameField(path))].map(([name, [first]]) => `${name} ${first?.message}.`);
}

/** Input that an operation refuses. Its message is for a program. */
export class Refusal extends ContinuumError {
  readonly forPeople: string;

  constructor({ issues }: z.ZodError, schema: z.ZodType, value: unknown) {
    const causes = issues.map(({ path, message }) => `${path.join('.') || 'input'}: ${message}`).join('; ');
    const tooLarge = issues.some((issue) => issue.code === 'too_big' && issue.origin === 'string');
    super(tooLarge ? 'too-large' : 'invalid-input', `${causes}.`);
    this.forPeople = explainRefusal(schema, value).join(' ');
  }
}
