import { day } from '../../shared/format.ts';
import type { Memory, Source } from '../../shared/memory.ts';
import { userFolder } from '../api.ts';

const numbers = new Intl.NumberFormat('en');
const lists = new Intl.ListFormat('en-GB');

export const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');
export const WEEKDAYS = 'Monday Tuesday Wednesday Thursday Friday Saturday Sunday'.split(' ');
export const IS_MAC = navigator.userAgent.includes('Mac');
export const MODIFIER = IS_MAC ? '⌘' : 'Ctrl';

export const count = (value: number): string => numbers.format(value);

/** Neither some nor nearly all is rounded to none or all. */
export function percent(share: number): string {
  if (share > 0 && share < 0.005) return '<1%';
  return share >= 0.995 && share < 1 ? '>99%' : `${Math.round(share * 100)}%`;
}

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
export const listed = (words: readonly string[]): string => lists.format(words);

/** "Mar 2024". Dates are shown as their author saw them, so they are read as text and never through a time zone. */
export const monthName = (date: string): string => `${MONTHS[Number(date.slice(5, 7)) - 1]} ${date.slice(0, 4)}`;
export const dayName = (date: string): string => `${Number(day(date).slice(8))} ${monthName(date)}`;

/** A time of this computer's own, such as that of a checkpoint. */
export function moment(time: string): string {
  return new Date(time).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' });
}

export function bytes(size: number): string {
  return size < 1e6 ? `${Math.ceil(size / 1e3)} KB` : `${(size / 1e6).toFixed(1)} MB`;
}

/** A path with the home folder as `~`. */
export function shortPath(path: string): string {
  const rest = userFolder && path.startsWith(userFolder) ? path.slice(userFolder.length) : '';
  return /^[\\/]/.test(rest) ? `~${rest}` : path;
}

export const ORIGINS: Readonly<Record<Source['type'], string>> = {
  commit: 'Commit',
  manual: 'Written down',
  document: 'Document',
  conversation: 'Conversation',
  import: 'Imported',
  comment: 'Comment',
  forge: 'Pull request',
};

/** A passage that no rule recognised is only someone's words, so it is named for its source and not called a fact. */
export function kindName({ kind, passage, source }: Memory): string {
  return passage && kind === 'fact' ? ORIGINS[source.type] : capital(kind);
}
