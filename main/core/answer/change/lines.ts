import { withoutComments } from '../../learn/extract/code-names.ts';
import { fileRole, type FileRole } from '../../text/file-roles.ts';
import type { FileEdit } from '../../text/unified-diff.ts';
import { overlap } from '../../text/words.ts';

export interface Place {
  readonly path: string;
  readonly line: number;
}

/** A line that a change really adds or removes, by its essence. */
export interface Line extends Place {
  readonly text: string;
}

export type Side = 'added' | 'removed';
export type NetLines = Readonly<Record<Side, ReadonlyMap<string, Line>>>;

/** What is left of code however it is laid out or quoted. */
export const essenceOf = (code: string): string => code.replace(/[\s'"`,;]+/g, '');

const ROLES: readonly FileRole[] = ['code', 'test', 'doc'];

/** A change's tests and docs count only if it has no code. */
export function mainPart(edits: readonly FileEdit[]): FileEdit[] {
  const byRole = Map.groupBy(edits, ({ path }) => fileRole(path));
  return ROLES.map((role) => byRole.get(role)).find(Boolean) ?? [];
}

/** The lines of code that a change adds and removes, without those that it only moves or lays out anew. */
export function netLines(edits: readonly FileEdit[]): NetLines {
  const essence = (lines: readonly string[]): string =>
    essenceOf(withoutComments(lines.join('\n'))).replace(/[(){}]/g, '');
  const sides = { added: new Map<string, Line[]>(), removed: new Map<string, Line[]>() };
  for (const { path, hunks } of edits) {
    for (const hunk of hunks.filter(({ added, removed }) => essence(added) !== essence(removed))) {
      for (const side of ['added', 'removed'] as const) {
        hunk[side].forEach((text, i) => {
          const key = essenceOf(withoutComments(text));
          const line = { path, line: hunk.line + (side === 'added' ? i : 0), text };
          if (/\w.|.\w/.test(key)) sides[side].set(key, [...(sides[side].get(key) ?? []), line]);
        });
      }
    }
  }
  const surplus = (own: Map<string, Line[]>, other: Map<string, Line[]>): Map<string, Line> =>
    new Map(
      [...own].flatMap(([key, lines]) =>
        lines.length > (other.get(key)?.length ?? 0) ? [[key, lines[0] as Line]] : [],
      ),
    );
  return { added: surplus(sides.added, sides.removed), removed: surplus(sides.removed, sides.added) };
}

/** Names, numbers and operators. */
export const tokensOf = (code: string): string[] => code.match(/\w+|[<>=!]=*|&&|\|\||[-+*/%?]/g) ?? [];

export const IMPORTS = /^\s*(?:import|from|use|using|require|#include)\b|\brequire\(/;

/** Without the modules and objects that its names are reached through. */
const unqualified = (code: string): string => code.replace(/\b[A-Za-z_]\w*(?:\.|::)(?=[A-Za-z_])/g, '');

/** The name of several words that a line starts by calling, or decorates with. */
const calleeOf = (code: string): string | undefined =>
  /^\s*(?:@(\w+)|(?:[\w ,]+=\s*|await |return )*(\w+)\()/
    .exec(code)
    ?.slice(1)
    .find((name) => /[a-z](?:_[a-z]|[A-Z])/.test(name ?? ''));

/** Whether a line does what another did: `@lru_cache` and `@functools.lru_cache(maxsize=None)`. */
export function isRespelling(line: string, original: string): boolean {
  const [now, then] = [unqualified(line), unqualified(original)];
  const callee = calleeOf(then);
  if (callee && callee === calleeOf(now)) return true;
  const tokens = new Set(tokensOf(then));
  return tokens.size >= 3 && overlap(tokens, new Set(tokensOf(now))) >= 0.7;
}
