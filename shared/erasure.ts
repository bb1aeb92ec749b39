import type { Erasure } from './contract/erasing.ts';
import { plural } from './format.ts';

export const isNothing = ({ memories, shortened, commits, reviewItems, journalEntries }: Erasure): boolean =>
  memories.count + shortened.count + commits + reviewItems + journalEntries === 0;

/** "2 memories, what was read from 1 commit and 3 journal entries". */
export function describeErasure({ memories, commits, reviewItems, journalEntries }: Erasure): string {
  const parts = [
    memories.count > 0 && plural(memories.count, 'memory'),
    commits > 0 && `words from ${plural(commits, 'commit')}`,
    reviewItems > 0 && `${plural(reviewItems, 'item')} of the review`,
    journalEntries > 0 && plural(journalEntries, 'journal entry'),
  ];
  return new Intl.ListFormat('en-GB').format(parts.filter((part) => part !== false)) || 'nothing';
}

/** A memory's text shows only the start of a long message, and all of it goes. */
export const hiddenLength = ({ text, characters }: Erasure['memories']['first'][number]): string | undefined =>
  characters > text.length + 20 ? `with all ${plural(characters, 'character')} of its source` : undefined;
