import type { Sheet } from './sheet.ts';

/** The user's own commits, by their row in `commits`. */
export const COMMIT_SHEET: Sheet = { name: 'commits', width: 16, tags: 10 };

export const PROJECT = 0;
/** The author date in seconds, and on the author's clock in minutes. */
export const TIME = 1;
export const MINUTE = 2;
export const CATEGORY_BITS = 3;
export const PATTERN_BITS = 4;
export const TRAIT_BITS = 5;
/** A hash of what a cherry-pick keeps. */
export const WORK = 6;
export const ADDED = 7;
export const REMOVED = 8;
export const EFFORT = 9;
