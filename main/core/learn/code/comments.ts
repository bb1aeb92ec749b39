import { clip } from '../../../../shared/format.ts';
import { commentsIn, type Comment } from '../../base/syntax/comments.ts';
import { rationaleStrength, WARNING } from '../../text/cues.ts';
import { hasWords, inRuns, isCodeLine, reflow } from '../../text/prose.ts';
import { isStatement } from '../../text/sentence-form.ts';
import { settingsIn } from '../extract/code-names.ts';
import { GENERATED } from '../extract/comments.ts';
import { anchorOf, LONGEST_PASSAGE, PASSAGE_LENGTH, spanOf, type Found } from './found.ts';

export interface FoundComment extends Found {
  /** The lines of the whole comment, and of the code that it is on. */
  readonly reach: readonly [first: number, last: number];
}

const HEAD_LINES = 40;
const LICENCE =
  /\bcopyright\b|©|SPDX-|\blicen[cs]ed (?:under|to)\b|permission is hereby granted|without (?:any )?warrant|governed by .{0,30}licen[cs]e/i;
/** What a tool reads. Any words after it are the author's reason for it. */
const DIRECTIVE =
  /^(?:\/.*|-\*-.*|<reference .*|(?:go:|\+build |syntax=|vim?:|yaml-language-server:|frozen_string_literal:|#?(?:end)?region\b).*|(?:eslint|stylelint|biome|prettier|oxlint)-[\w-]+(?: [\w@/-]+(?:, ?[\w@/-]+)*)?|@ts-[\w-]+|(?:noqa|nosec|nolint|NOLINT\w*)(?:: ?[\w,]+(?:, \w+)*)?|(?:type|pyright): ?ignore(?:\[.*?\])?|(?:pragma|fmt|pylint|mypy|ruff|isort|rubocop): ?(?:no \w+|\S+)|shellcheck \S+|(?:istanbul|[cv]8) ignore \w+)[\s:#/-]*/;
const RULER = /^[\s=*#/_~+─━-]{4,}$|^[=*#─━-]{3,} | [=*#─━-]{3,}$/g;
const CODE_LENGTH = 160;
const CONDITION = /^(?:if|when|while|once|unless|until|according|after|before|for|in|on|at|as|by|with)\b/i;
const CONTINUES = /^(?:and|or|but|then|even|if|when|unless|which|where|with|e\.g|i\.e|\w+ing)\b/i;

export const isLicence = (text: string): boolean => LICENCE.test(text);

/** What the author says. Empty for a licence, for a tool's directive and for code that was switched off. */
function wordsOf({ text, first }: Comment): string {
  if (first <= HEAD_LINES && isLicence(text)) return '';
  const lines = text.split('\n').map((line) => line.replace(DIRECTIVE, '').replace(DIRECTIVE, '').replace(RULER, ''));
  const said = lines.filter((line) => line.trim() && !isCodeLine(line));
  if (!said.some((line) => hasWords(line, 2))) return '';
  // Among prose, a line of code is an example.
  return (said.length * 3 < lines.length ? said : lines).join('\n').trim();
}

/** The comments and docstrings of a file. One that a program wrote has none. */
export async function readComments(path: string, text: string): Promise<FoundComment[]> {
  const comments = await commentsIn(path, text);
  if (
    comments.slice(0, 3).some((top) => top.first <= HEAD_LINES && !top.symbol && GENERATED.test(top.text.slice(0, 200)))
  )
    return [];
  const lines = text.split('\n');
  const found = comments.flatMap((comment) => {
    const { first, last, on, symbol } = comment;
    const words = wordsOf(comment);
    const line = (on && lines[on[0] - 1]) ?? '';
    const typed = comment.text.split('\n', 1)[0] ?? '';
    const code = (
      on?.[0] === first
        ? line.slice(0, Math.max(line.lastIndexOf(typed), 0)).replace(/\s*(?:#+|\/[/*]+|--|<!--)\s*$/, '')
        : line
    ).trim();
    const source = {
      type: 'comment',
      path,
      files: [path],
      lines: spanOf(first, last),
      symbol,
      code: clip(code, CODE_LENGTH) || undefined,
    } as const;
    return inRuns(words, PASSAGE_LENGTH)
      .filter((run) => run.some(({ type }) => type !== 'code'))
      .map((run) => clip(reflow(words, run), LONGEST_PASSAGE))
      .filter((said) => hasWords(said, 2))
      .map((said): FoundComment => ({
        key: `${symbol ?? ''}\n${said}`,
        kind: WARNING.test(said) ? 'gotcha' : 'fact',
        origin: 'rules',
        text: said,
        source: { ...source, files: [path] },
        anchor: anchorOf(lines, first, last),
        reach: [Math.min(first, on?.[0] ?? first), Math.max(last, on?.[1] ?? last)],
      }));
  });
  // The same words may stand twice in one function.
  const seen = new Map<string, number>();
  return found.map((comment) => {
    const before = seen.get(comment.key) ?? 0;
    seen.set(comment.key, before + 1);
    return before > 0 ? { ...comment, key: `${comment.key}\n${before}` } : comment;
  });
}

/** "One at a time, two pumps trip the breaker": what to do, and then a fact, with no word between them for "because". */
function backsWithFact(text: string): boolean {
  const [, head = '', fact = ''] = /^((?:(?!\. )[^,;:\n]){4,60}?)(?:[,;:]| [-–—]+) ([^,;\n]{12,120})$/.exec(text) ?? [];
  const isOneClause = CONDITION.test(head) || CONTINUES.test(fact);
  return head.includes(' ') && !isOneClause && !isStatement(head) && isStatement(fact);
}

/** Whether a comment says why its line of code is as it is. Whatever stands over a value does. */
export const givesReason = (text: string, code = ''): boolean =>
  settingsIn(code).length > 0 || rationaleStrength(text) >= 2 || WARNING.test(text) || backsWithFact(text);
