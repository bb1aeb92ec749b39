import {
  findNodeAtLocation,
  getLocation,
  getNodeValue,
  parseTree,
  printParseErrorCode,
  visit,
  type Node,
  type ParseError,
} from 'jsonc-parser';
import type * as z from 'zod';
import { ContinuumError } from '../../../../shared/errors.ts';
import { describeBounds } from '../../../../shared/refusal.ts';
import { readUserFile } from './user-file.ts';

export type KeyPath = readonly PropertyKey[];

/** JSON as people write it, with comments and trailing commas. */
export interface JsoncDocument {
  /** Undefined if there is nothing but space and comments. */
  readonly value: unknown;
  /** An error that names the file, and the line and name of a key. */
  mistake(key: KeyPath, cause: string): ContinuumError;
}

const MAX_DEPTH = 100;

const CAUSES: Readonly<Record<string, string>> = {
  InvalidSymbol: 'this is not JSON; text and keys need straight double quotes',
  InvalidNumberFormat: 'this is not a number',
  PropertyNameExpected: 'a key in double quotes is missing',
  ValueExpected: 'a value is missing',
  ColonExpected: 'a colon is missing',
  CommaExpected: 'a comma is missing before this',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  EndOfFileExpected: 'there is more after the end',
  UnexpectedEndOfComment: 'a comment is not closed',
  UnexpectedEndOfString: 'a closing quote is missing',
  InvalidEscapeCharacter: 'a backslash must be written twice',
  InvalidUnicode: 'a backslash must be written twice',
  InvalidCharacter: String.raw`a tab or control character must be escaped, as in \t`,
};

function keyName(key: KeyPath): string {
  const parts = key.map((part) => (typeof part === 'number' ? `[${part}]` : `.${String(part)}`));
  return parts.join('').replace(/^\.|\.$/g, '');
}

/** The node of a key or, where it is missing, of the nearest thing that holds it. */
function nearestNode(root: Node | undefined, key: KeyPath): Node | undefined {
  if (!root || key.length === 0) return root;
  return findNodeAtLocation(root, key as (string | number)[]) ?? nearestNode(root, key.slice(0, -1));
}

/** `firstLine` is for text that was cut out of a longer file. */
export function parseJsoncDocument(text: string, file: string, firstLine = 1): JsoncDocument {
  const at = (offset: number, key: KeyPath, cause: string): ContinuumError => {
    const line = firstLine + text.slice(0, offset).split('\n').length - 1;
    const place = [file, `line ${line}`, keyName(key) && `key "${keyName(key)}"`].filter(Boolean).join(', ');
    return new ContinuumError('config', `${place}: ${cause}.`, 'Correct the file; it was left as it is.');
  };
  const options = { allowTrailingComma: true, allowEmptyContent: true };
  // The parser recurses, so depth is checked on the way down. Of a repeated key, one value would be lost unnoticed.
  const open: Set<string>[] = [];
  let repeated: ContinuumError | undefined;
  const enter = (offset: number): void => {
    if (open.push(new Set()) > MAX_DEPTH) throw at(offset, [], `it is nested more than ${MAX_DEPTH} deep`);
  };
  const leave = (): void => void open.pop();
  const onObjectProperty = (name: string, offset: number): void => {
    if (open.at(-1)?.has(name) && !name.startsWith('//')) repeated ??= at(offset, [name], 'it is given twice');
    open.at(-1)?.add(name);
  };
  const visitor = { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave };
  visit(text, { ...visitor, onObjectProperty }, options);
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, options);
  const [error] = errors;
  if (error) {
    const code = printParseErrorCode(error.error);
    throw at(error.offset, getLocation(text, error.offset).path, CAUSES[code] ?? code);
  }
  if (repeated) throw repeated;
  return {
    value: root && (getNodeValue(root) as unknown),
    mistake: (key, cause) => at(nearestNode(root, key)?.offset ?? 0, key, cause),
  };
}

/** A value in the shape of a schema, or the first mistake in it. */
export function conform<S extends z.ZodType>(document: JsoncDocument, schema: S): z.output<S> {
  const parsed = schema.safeParse(document.value, { error: (issue) => describeBounds(issue)?.replace(/^/, 'it ') });
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const cause = issue?.message.replace(/^Invalid \w+: /, '').replace(/^(.*), received undefined$/, 'it is missing; $1');
  throw document.mistake(issue?.path ?? [], cause ?? 'it is not valid');
}

/** Text with nothing in it counts as `{}`. `file` is only for messages. */
export function parseJsonc<S extends z.ZodType>(text: string, schema: S, file: string): z.output<S> {
  const document = parseJsoncDocument(text, file);
  return conform({ ...document, value: document.value === undefined ? {} : document.value }, schema);
}

export function readJsonc<S extends z.ZodType>(path: string, schema: S): z.output<S> {
  return parseJsonc(readUserFile(path), schema, path);
}
