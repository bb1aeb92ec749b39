import { parse, stringify, TomlError } from 'smol-toml';
import { lineEnd } from '../../../system/files.ts';
import { nest, type Format, type Values } from './format.ts';

interface Statement {
  readonly text: string;
  /** The full key that a header opens or a line assigns; absent for comments and blank lines. */
  readonly path?: readonly string[];
  readonly header?: boolean;
}

const KEY_PART = String.raw`[\w-]+|"(?:[^"\\]|\\.)*"|'[^']*'`;
const KEY = new RegExp(String.raw`^\s*(\[*)\s*((?:${KEY_PART})(?:\s*\.\s*(?:${KEY_PART}))*)`);

function parseToml(text: string): Values {
  try {
    return structuredClone(parse(text, { integersAsBigInt: 'asNeeded' }));
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const cause = error.message.split('\n')[0]?.replace('Invalid TOML document: ', '');
    throw new Error(`line ${error.line}: ${cause}`, { cause: error });
  }
}

function isComplete(text: string): boolean {
  try {
    return Boolean(parseToml(text));
  } catch {
    return false;
  }
}

/** The parser says where a statement ends, so that a line inside a long string is never taken for a header. */
function statementsOf(text: string): Statement[] {
  const statements: Statement[] = [];
  let [pending, table] = ['', [] as readonly string[]];
  for (const line of text.split(/(?<=\n)/)) {
    pending += line;
    if (!isComplete(pending)) continue;
    const [, bracket, key] = KEY.exec(pending) ?? [];
    const parts = key?.match(new RegExp(KEY_PART, 'g'))?.map((part) => part.replace(/^["']|["']$/g, ''));
    if (bracket && parts) table = parts;
    statements.push({ text: pending, path: parts && (bracket ? parts : [...table, ...parts]), header: !!bracket });
    pending = '';
  }
  return statements;
}

const isUnder = (path: readonly string[], statement: Statement | undefined): boolean =>
  path.every((key, i) => statement?.path?.[i] === key);

/** Takes out all that is under a path, and puts a table where its header was. */
function replace(text: string, path: readonly string[], table: string): string {
  const statements = statementsOf(text);
  const first = table ? statements.find((statement) => statement.header && isUnder(path, statement)) : undefined;
  const kept = statements.map((statement, i) => {
    if (statement === first) return table;
    const next = statements[i + 1];
    const isGap = !statement.text.trim() && next !== first && next?.header === true && isUnder(path, next);
    return isGap || isUnder(path, statement) ? '' : statement.text;
  });
  const rest = kept.join('');
  if (first || !table) return rest;
  const eol = lineEnd(text);
  return rest ? `${rest}${rest.endsWith('\n') ? '' : eol}${eol}${table}` : table;
}

export const toml: Format = {
  parse: parseToml,
  set: (text, path, value) =>
    replace(text, path, stringify(nest(path, value)).trim().concat('\n').replaceAll('\n', lineEnd(text))),
  remove: (text, path) => replace(text, path, ''),
};
