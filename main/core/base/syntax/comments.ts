import type { Node } from '@vscode/tree-sitter-wasm';
import { symbolAt } from './definitions.ts';
import { grammarOf } from './grammars.ts';
import { withTree } from './parse.ts';
import { commentTokens, isTokenized, type CommentToken } from './tokens.ts';

/** A run of comments, or a docstring. Lines are from 1. */
export interface Comment {
  /** As it was typed, without its markers. */
  readonly text: string;
  readonly first: number;
  readonly last: number;
  /** The lines of code that it is on; none for a comment that stands alone. */
  readonly on?: readonly [first: number, last: number];
  readonly symbol?: string;
}

/** A comment is about the lines below it, up to an empty one, but not about a whole long function. */
const REACH = 12;
const ANNOTATION = /^\s*(?:@|#\[|\[[A-Z]\w*[(\]])/;
const OPENER = /^\s*(?:\/\/[/!]?|\/\*+!?|\*+(?!\/)|#+[:!]?|--+(?:\[\[)?|;+|<!--|<#|\{-|=begin|[rub]{0,2}(?:"""|'''))/i;
const CLOSER = /(?:\*+\/|-->|#>|-\}|\]\]|"""|'''|=end)\s*$/;

export const hasComments = (path: string): boolean => grammarOf(path) !== undefined || isTokenized(path);

const indentOf = (line: string): number => line.search(/\S|$/);

function withoutMarkers({ text, docstring }: CommentToken): string[] {
  const lines = text.trimEnd().replace(CLOSER, '').split(/\r?\n/);
  if (docstring) lines[0] = lines[0]?.replace(/^[rub]{0,2}(?:"""|''')/i, '') ?? '';
  // Within a block only a star is a marker: a line that starts with "#" or "--" is the author's.
  const bare = docstring ? lines : lines.map((line, i) => line.replace(i === 0 ? OPENER : /^\s*\*(?=\s|$)/, ''));
  const margin = Math.min(
    ...bare
      .slice(1)
      .filter((line) => line.trim())
      .map(indentOf),
  );
  return bare.map((line, i) => (i === 0 ? line.replace(/^ /, '') : line.slice(margin)).trimEnd());
}

interface Run {
  readonly tokens: CommentToken[];
  readonly trailing: boolean;
  readonly first: number;
  last: number;
}

function runsOf(tokens: readonly CommentToken[], lines: readonly string[]): Run[] {
  const runs: Run[] = [];
  for (const token of tokens) {
    const trailing = token.column > indentOf(lines[token.line - 1] ?? '');
    const last = token.line + token.text.trimEnd().split('\n').length - 1;
    const open = runs.at(-1);
    const before = open?.tokens.at(-1);
    const isOneLine = !token.docstring && !before?.docstring && last === token.line && before?.line === open?.last;
    if (open && isOneLine && !trailing && token.line === open.last + 1 && token.column === before?.column) {
      open.tokens.push(token);
      open.last = last;
    } else runs.push({ tokens: [token], trailing, first: token.line, last });
  }
  return runs;
}

function linesBelow(run: Run, next: Run | undefined, lines: readonly string[]): Comment['on'] {
  const margin = run.tokens[0]?.column ?? 0;
  const belongs = (line: number): boolean => {
    const text = lines[line - 1] ?? '';
    const startsAnother = line === next?.first && !next.trailing && indentOf(text) <= margin;
    return text.trim() !== '' && indentOf(text) >= margin && !startsAnother;
  };
  let last = run.last;
  while (last < run.last + REACH && belongs(last + 1)) last++;
  return last > run.last ? [run.last + 1, last] : undefined;
}

function commentsOf(tokens: readonly CommentToken[], text: string, root?: Node): Comment[] {
  const lines = text.split('\n');
  return runsOf(tokens, lines).map((run, i, runs): Comment => {
    const { first, last, trailing } = run;
    const [{ docstring, column }] = run.tokens as [CommentToken];
    const header = docstring?.header;
    const on = trailing ? ([first, first] as const) : docstring ? header : linesBelow(run, runs[i + 1], lines);
    let line = on?.[0] ?? first;
    while (on && line < on[1] && ANNOTATION.test(lines[line - 1] ?? '')) line++;
    // The first bracket or sign of a line lies inside what the line defines.
    const inside = on ? Math.max((lines[line - 1] ?? '').search(/[(={:;]|\S\s*$/), 0) : column;
    return {
      text: run.tokens.flatMap(withoutMarkers).join('\n').trim(),
      first,
      last,
      on: on && [line, on[1]],
      symbol: root && symbolAt(root, line, inside),
    };
  });
}

const tokenOf = ({ text, startPosition }: Node): CommentToken => ({
  text,
  line: startPosition.row + 1,
  column: startPosition.column,
});

/** A string that stands by itself in Python describes the definition that it opens, or the assignment above it. */
function docstringsIn(root: Node): CommentToken[] {
  return root.descendantsOfType('string_start').flatMap((start) => {
    const statement = start && start.text.length >= 3 ? start.parent?.parent : undefined;
    if (statement?.type !== 'expression_statement' || statement.childCount > 1) return [];
    const above = statement.previousNamedSibling;
    const subject = above && above.type !== 'comment' ? above : statement.parent?.parent;
    const header = subject
      ? ([subject.startPosition.row + 1, Math.max(statement.startPosition.row, 1)] as const)
      : undefined;
    return { ...tokenOf(statement), docstring: { header } };
  });
}

/** The comments of a file, in its order. */
export async function commentsIn(path: string, text: string): Promise<Comment[]> {
  const parsed = await withTree(path, text, (root) => {
    const comments = root
      .descendantsOfType(['comment', 'line_comment', 'block_comment'])
      .flatMap((node) => (node ? tokenOf(node) : []));
    const docstrings = grammarOf(path) === 'python' ? docstringsIn(root) : [];
    return commentsOf(
      [...comments, ...docstrings].sort((a, b) => a.line - b.line),
      text,
      root,
    );
  });
  return parsed ?? commentsOf(await commentTokens(path, text), text);
}
