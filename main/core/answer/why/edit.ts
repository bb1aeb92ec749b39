import type { SideLine, Sides } from '../../base/git/sides.ts';
import { codeOf, isValue, tokensOf } from './tokens.ts';

/** What a commit did to one line. */
export interface Edit {
  readonly added: readonly string[];
  readonly removed: readonly string[];
  /** A `value` is a number, a flag, an operator or a short string: a decision, however small a part of the line. */
  readonly kind: 'layout' | 'rename' | 'value' | 'change';
}

/** A name swapped in this many lines was renamed. */
const SWEEP = 3;
/** In an edit of more tokens than this, an operator is only a part of the new code. */
const SMALL_EDIT = 4;

const shortStrings = (text: string): string => (text.match(/(?<=["'])[\w./-]{1,20}(?=["'])/g) ?? []).join(' ');
const without = (tokens: readonly string[], others: readonly string[]): string[] =>
  tokens.filter((token) => !others.includes(token));

function countTokens(lines: readonly SideLine[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { text, block } of lines)
    if (block !== undefined)
      for (const token of new Set(tokensOf(text))) counts.set(token, (counts.get(token) ?? 0) + 1);
  return counts;
}

/** Compares lines of a diff with their counterparts, in the light of what the whole diff does. */
export function editsOf({ before, after }: Sides): (old: SideLine, now: SideLine) => Edit {
  const [went, came] = [countTokens(before), countTokens(after)];
  const gain = (token: string): number => (came.get(token) ?? 0) - (went.get(token) ?? 0);
  const [oldBlocks, newBlocks] = [before, after].map((side) => Map.groupBy(side, ({ block }) => block));
  const neighbours = (blocks: typeof oldBlocks, { block, line }: SideLine): string[] =>
    (blocks?.get(block) ?? []).filter((other) => Math.abs(other.line - line) <= 4).flatMap(({ text }) => codeOf(text));
  return (old, now) => {
    const [was, is] = [codeOf(old.text), codeOf(now.text)];
    const [added, removed] = [without(is, was), without(was, is)];
    // What only went to the next line, or came from it, was wrapped.
    const wraps = old.block === now.block && oldBlocks?.get(old.block)?.length !== newBlocks?.get(now.block)?.length;
    const fresh = wraps ? without(added, neighbours(oldBlocks, old)) : added;
    const lost = wraps ? without(removed, neighbours(newBlocks, now)) : removed;
    const changed = [...fresh, ...lost];
    const inString = (tokens: string[], { text }: SideLine): boolean =>
      tokensOf(shortStrings(text)).some((token) => tokens.includes(token));
    const kindOf = (): Edit['kind'] => {
      if (changed.length === 0) return 'layout';
      const swapsNumber = [fresh, lost].every((tokens) => tokens.some((token) => /^(?:\d|true$|false$)/i.test(token)));
      if (swapsNumber || fresh.some((token) => /^(?:&&|\|\||and|or)$/.test(token))) return 'value';
      if (changed.length <= SMALL_EDIT && inString(fresh, now) && inString(lost, old)) return 'value';
      if (changed.some(isValue)) return changed.length <= SMALL_EDIT ? 'value' : 'change';
      const spelling = (tokens: string[]): string => tokens.join('').replaceAll('_', '').toLowerCase();
      const swept = fresh.every((token) => gain(token) >= SWEEP) && lost.every((token) => gain(token) <= -SWEEP);
      return spelling(fresh) === spelling(lost) || (swept && lost.length > 0) ? 'rename' : 'change';
    };
    return { added, removed, kind: kindOf() };
  };
}
