import type { Core } from '../../base/core/core.ts';
import { hasComments } from '../../base/syntax/comments.ts';
import { givesReason, readComments, type FoundComment } from '../../learn/code/comments.ts';

import { passageId } from '../../records/gate/passages.ts';
import { partOfFile } from '../../records/memories/passages.ts';
import { readShown } from '../../records/memories/read.ts';
import { quotesTheSame } from '../../records/memories/repeats.ts';

import type { Found } from './found.ts';
import type { Located } from './locate.ts';

const MOST = 4;

/**
 * The comments that some committed lines are, or stand under, the nearest first. Of a whole file, those that give a
 * reason. The file is parsed again, since this clone may be on another branch than the one that was indexed.
 */
export async function commentsOn(
  core: Core,
  located: Located,
  text: string,
  lines: readonly number[],
  whole: boolean,
): Promise<Found[]> {
  if (!hasComments(located.path)) return [];
  return commentsAmong(core, located, await readComments(located.path, text), lines, whole);
}

/** The same for a file that is parsed already. */
export function commentsAmong(
  { store }: Core,
  { project, path }: Located,
  comments: readonly FoundComment[],
  lines: readonly number[],
  whole = false,
): Found[] {
  const [top = 0] = lines;
  const on = comments.filter(({ reach: [first, last] }) => lines.some((line) => line >= first && line <= last));
  const distance = ({ reach: [first] }: (typeof on)[number]): number => Math.abs(first - top);
  return on
    .filter(({ text: words, source: { code } }) => !whole || givesReason(words, code))
    .sort((a, b) => distance(a) - distance(b))
    .flatMap(({ key, source }): Found[] => {
      const stored = readShown(store, passageId(project.id, partOfFile(path), key));
      const memory = stored && { ...stored, source: { ...stored.source, lines: source.lines } };
      return memory ? [{ memory, relation: 'wrote', role: 'commented' }] : [];
    })
    .slice(0, MOST);
}

/** The comments lead, and the memories that a diff made of the same words go. */
export function ledBy(comments: readonly Found[], found: readonly Found[]): Found[] {
  const isRepeat = ({ memory }: Found): boolean => comments.some((comment) => quotesTheSame(comment.memory, memory));
  return [...comments, ...found.filter((entry) => !isRepeat(entry))];
}
