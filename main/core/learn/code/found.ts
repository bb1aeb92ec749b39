import type { Passage } from '../../records/gate/passages.ts';

/** A passage of a file, before it is known which commit wrote it. */
export interface Found extends Omit<Passage, 'date'> {
  /** The line that tells it best from other text, and by which its commit is found. */
  readonly anchor: { readonly line: number; readonly text: string };
}

/** The longest of some lines of a file. Lines are from 1. */
export function anchorOf(lines: readonly string[], first: number, last: number): Found['anchor'] {
  return lines
    .slice(first - 1, last)
    .map((text, i) => ({ line: first + i, text: text.trim() }))
    .reduce((a, b) => (b.text.length > a.text.length ? b : a), { line: first, text: '' });
}

export const spanOf = (first: number, last: number): string => (last > first ? `${first}-${last}` : `${first}`);

/** A paragraph that is longer is not cut, unless it is data. */
export const PASSAGE_LENGTH = 900;
export const LONGEST_PASSAGE = 4_000;
