import { placeOf } from './format.ts';
import type { Source } from './memory.ts';

const ABOUT = {
  description: 'Description of',
  review: 'Review of',
  comment: 'Comment on',
  issue: 'Issue',
  'issue-comment': 'Comment on issue',
} as const;

/** Where on the forge some words stand: "Review of #57 at src/pool.ts:12". */
export function placeOnForge(source: Source): string {
  const { about = 'comment', ref, path, unmerged } = source;
  return `${ABOUT[about]} ${ref}${unmerged ? ' (closed unmerged)' : ''}${path ? ` at ${placeOf(source)}` : ''}`;
}

export const speakerOf = ({ author, role }: Source): string => `${author} (${role})`;

/** Who said it, in what role and where. Undefined for words that are not from a forge. */
export function attribution(source: Source): string | undefined {
  if (source.type !== 'forge') return undefined;
  return `${placeOnForge(source)} by ${speakerOf(source)}${source.url ? `, ${source.url}` : ''}`;
}

/** A refusal, under the title of what it refuses. A stranger may have written that, so it is quoted with the rest. */
export const withDeclined = ({ type, section }: Source, text: string): string =>
  type === 'forge' && section ? `Declined: ${section}\n${text}` : text;
