import { fileRole } from '../../text/file-roles.ts';
import type { Change } from './change.ts';
import type { Past } from './history.ts';

const FILES = 3;
const PER_FILE = 300;

interface Size {
  readonly added: number;
  readonly removed: number;
}

type Counted = Pick<Past, 'files'>;

const sizes = new WeakMap<Counted, Size>();

/** A commit's line counts. A changelog grows whichever way the code goes, so it is left out. */
export function sizeOf(commit: Counted): Size {
  const known = sizes.get(commit);
  if (known) return known;
  const files = commit.files.filter(({ path }) => fileRole(path) !== 'changelog');
  const sum = (side: keyof Size): number => files.reduce((total, file) => total + (file[side] ?? 0), 0);
  const size = { added: sum('added'), removed: sum('removed') };
  sizes.set(commit, size);
  return size;
}

/** From 0 to 1, how far a commit takes out as many lines as an earlier one added, and adds as many as that took out. */
export function mirrorOf(commit: Counted, past: Counted): number {
  const [now, then] = [sizeOf(commit), sizeOf(past)];
  const likeness = (a: number, b: number, slack: number): number => (Math.min(a, b) + slack) / (Math.max(a, b) + slack);
  return Math.min(likeness(now.removed, then.added, 0.5), likeness(now.added, then.removed, 0.5 + then.added / 4));
}

/** The ancestors that a commit may be the inverse of, by the files that it cuts most from. */
export function mirrored(
  { commit, history, isAncestor }: Change,
  namesOf: (path: string) => readonly string[],
): Past[] {
  return commit.files
    .filter(({ path, removed }) => removed && fileRole(path) !== 'changelog')
    .sort((a, b) => (b.removed ?? 0) - (a.removed ?? 0))
    .slice(0, FILES)
    .flatMap(({ path }) => namesOf(path))
    .flatMap((path) => (history.byPath.get(path) ?? []).filter(({ index }) => index > commit.index).slice(0, PER_FILE))
    .filter((past) => mirrorOf(commit, past) >= 0.5 && isAncestor(past));
}
