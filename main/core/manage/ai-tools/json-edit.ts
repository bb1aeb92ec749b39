import { createScanner, parse, parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';
import { lineEnd } from '../../../system/files.ts';
import { isRecord, nest, type Format, type Values } from './format.ts';

// jsonc-parser's own `modify` reformats the lines around an edit, so only its tree is used here.

export type JsonPath = readonly (string | number)[];

const OPTIONS = { allowTrailingComma: true, allowEmptyContent: true };
const endOf = (node: Node): number => node.offset + node.length;
const splice = (text: string, from: number, to: number, added = ''): string =>
  text.slice(0, from) + added + text.slice(to);
const lineAt = (text: string, offset: number): number => text.slice(0, offset).split(/\r\n|\r|\n/).length;
const lineStart = (text: string, offset: number): number =>
  Math.max(text.lastIndexOf('\n', offset), text.lastIndexOf('\r', offset)) + 1;
const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(lineStart(text, offset)))?.[0] ?? '';
const startsLine = (text: string, { offset }: Node): boolean => !text.slice(lineStart(text, offset), offset).trim();

/** The value at a path. Of two equal keys the last counts, as it does for the tool that reads the file. */
function nodeAt(text: string, path: JsonPath): Node | undefined {
  return path.reduce<Node | undefined>(
    (node, key) =>
      typeof key === 'number'
        ? node?.children?.[key]
        : node?.children?.findLast((child) => child.children?.[0]?.value === key)?.children?.[1],
    parseTree(text, [], OPTIONS),
  );
}

/** Where the comma after a node is, if one follows it. */
function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

function indentUnit(text: string): string {
  const first = nodeAt(text, [])?.children?.[0];
  return (first && startsLine(text, first) && indentAt(text, first.offset)) || '  ';
}

function render(text: string, value: unknown, indent: string): string {
  return JSON.stringify(value, null, indentUnit(text)).replaceAll('\n', lineEnd(text) + indent);
}

function append(text: string, container: Node, key: string | number, value: unknown): string {
  const label = typeof key === 'string' ? `${JSON.stringify(key)}: ` : '';
  const last = container.children?.at(-1);
  const close = endOf(container) - 1;
  // After any comment that follows the last member.
  const at = text.slice(0, close).trimEnd().length;
  const outer = indentAt(text, container.offset);
  const indent = last && startsLine(text, last) ? indentAt(text, last.offset) : outer + indentUnit(text);
  const ownLine = `${lineEnd(text)}${indent}${label}${render(text, value, indent)}`;
  const closesOnOwnLine = /[\r\n]/.test(text.slice(at, close));
  if (!last) return splice(text, at, at, closesOnOwnLine ? ownLine : ownLine + lineEnd(text) + outer);
  const member = closesOnOwnLine ? ownLine : ` ${label}${JSON.stringify(value)}`;
  if (commaAfter(text, last) !== undefined) return splice(text, at, at, `${member},`);
  return splice(splice(text, at, at, member), endOf(last), endOf(last), ',');
}

/** Sets a value. The index one past the end of a list appends to it. */
export function setJson(text: string, path: JsonPath, value: unknown): string {
  if (!nodeAt(text, [])) {
    const opening = text.trim() && !/[\r\n]$/.test(text) ? text + lineEnd(text) : text;
    return setJson(`${opening}{}${lineEnd(text)}`, path, value);
  }
  const node = nodeAt(text, path);
  if (node) return splice(text, node.offset, endOf(node), render(text, value, indentAt(text, node.offset)));
  const [above, key] = [path.slice(0, -1), path.at(-1) ?? ''];
  const container = nodeAt(text, above);
  const isIndex = typeof key === 'number';
  if (!container || container.type === 'null') return setJson(text, above, isIndex ? [value] : nest([key], value));
  if (container.type !== (isIndex ? 'array' : 'object')) {
    throw new Error(
      `line ${lineAt(text, container.offset)}: "${above.join('.')}" is not ${isIndex ? 'a list' : 'an object'}`,
    );
  }
  return append(text, container, key, value);
}

export function removeJson(text: string, path: JsonPath): string {
  const value = nodeAt(text, path);
  const member = value?.parent?.type === 'property' ? value.parent : value;
  const container = member?.parent;
  if (!member || !container) return text;
  const comma = commaAfter(text, member);
  const previous = container.children?.[container.children.indexOf(member) - 1];
  let edited = comma === undefined ? text : splice(text, comma, comma + 1);
  // Its line break must stay if more follows on the line, which would else run into a comment above.
  const sharesLine = startsLine(text, member) && !/^[ \t]*[\r\n]/.test(edited.slice(endOf(member)));
  edited = splice(edited, sharesLine ? member.offset : text.slice(0, member.offset).trimEnd().length, endOf(member));
  const before = comma === undefined && previous ? commaAfter(text, previous) : undefined;
  if (before !== undefined) edited = splice(edited, before, before + 1);
  const hollow = /^[[{](\s+)[\]}]/.exec(edited.slice(container.offset))?.[1] ?? '';
  edited = splice(edited, container.offset + 1, container.offset + 1 + hollow.length);
  // A key may have been there twice.
  return typeof path.at(-1) === 'string' ? removeJson(edited, path) : edited;
}

function parseJson(text: string): Values {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, OPTIONS) ?? {};
  const [error] = errors;
  if (error) {
    const cause = printParseErrorCode(error.error).replace(/(?<=.)[A-Z]/g, ' $&');
    throw new Error(`line ${lineAt(text, error.offset)}: ${cause.toLowerCase()}`);
  }
  if (!isRecord(value)) throw new Error('line 1: it does not hold a JSON object');
  return structuredClone(value);
}

export const json: Format = { parse: parseJson, set: setJson, remove: removeJson };
