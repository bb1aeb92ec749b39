import { sortOf, type Sample, type Sort } from '../extract/trace.ts';

/**
 * What the main line says of a commit or a comment. `open`: nothing for it and nothing against it, as when the code was
 * rewritten. `gone`: its lines and names are. `changed`: its setting has another value. `back`: what it took out is.
 */
export type CommitVerdict = 'stands' | 'open' | 'gone' | 'changed' | 'back';

/**
 * What it says of a thing that was given up. It is in use `elsewhere` while the files that gave it up do without,
 * or it `stayed` in them, or they have `moved` out of sight. `unnamed`: only its commit's lines can tell.
 * `changed`: the value that took its place has gone in turn.
 */
export type ClaimVerdict = 'absent' | 'back' | 'elsewhere' | 'stayed' | 'moved' | 'unnamed' | 'changed';

export type Verdict = CommitVerdict | ClaimVerdict;

/** For each probe of a sample, the hash of a file that answers it, or 0. */
export type Homes = readonly number[];

type Seen = Partial<Record<Sort, boolean[]>>;

const MOSTLY = 0.6;
const BACK = 0.7;
/** A few fingerprints of any code turn up elsewhere by chance. */
const STRAYS = 0.1;

export function seenIn(sample: Sample, homes: Homes): Seen {
  const seen: Seen = {};
  sample.forEach((entry, i) => (seen[sortOf(entry)] ??= []).push(Boolean(homes[i])));
  return seen;
}

const share = (found: readonly unknown[] = []): number => found.filter(Boolean).length / (found.length || 1);

export const areGone = (lines: readonly unknown[]): boolean => lines.length > 0 && share(lines) <= STRAYS;
export const areBack = (lines: readonly boolean[] | undefined): boolean => share(lines) >= BACK;

export function judgeCommit({ lines, near, names, files, values, keys, removed, absent }: Seen): CommitVerdict {
  const changed = values?.map((found, i) => !found && keys?.[i]) ?? [];
  if (share(changed) === 1) return 'changed';
  const isInSight = !files || files.includes(true);
  const stands = share(values) === 1 || (share(near ?? lines) >= MOSTLY && !changed.includes(true));
  if (areBack(absent)) return stands ? 'open' : 'back';
  if (stands) return 'stands';
  if (lines) return areGone(lines) && share(names ?? files) === 0 ? 'gone' : 'open';
  const taken = removed ?? absent;
  return !values && taken && isInSight && share(taken) < 1 - MOSTLY ? 'stands' : 'open';
}

export function judgeClaim({ names, files, values, absent }: Seen): ClaimVerdict {
  if (values) return values.includes(true) ? 'absent' : 'changed';
  // Probes are short hashes, so one may be answered by chance. A thing that is back answers that for its name too.
  if (names && !names.includes(true)) return 'absent';
  if (absent?.includes(true)) return 'back';
  if (!names) return 'unnamed';

  if (files && !files.includes(true)) return 'moved';
  return files && absent ? 'elsewhere' : 'stayed';
}

export const isStale = (verdict: Verdict | undefined): boolean =>
  verdict === 'gone' || verdict === 'changed' || verdict === 'back';
