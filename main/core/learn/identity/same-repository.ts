import { sameRemote } from '../../base/git/remote.ts';
import type { Clone } from '../../records/projects/patch.ts';

/** What is known of a history: from git, from the store, or from a teammate's offer. */
export interface History {
  /** The end of the main line, if known. */
  readonly head: string | undefined;
  /** The ends of all of its own branches. */
  readonly tips: readonly string[];
  has(commit: string): boolean;
}

/** One of two things that may be the same repository. */
export interface Side extends Clone {
  readonly key: string;
  /** For a folder of this computer, whether it is there. */
  readonly folder?: 'present' | 'gone';
  /** Its remote has all of its main line. */
  readonly published?: boolean;
}

export interface Witness extends Side {
  readonly history: History;
}

/**
 * `same` joins two. `alike` have the very same commits so far, which neither joins them nor parts them. `doubtful` are
 * not one on their own evidence, though a third may link them. `apart` are never one, unless the user says so.
 */
export type Verdict = 'same' | 'alike' | 'doubtful' | 'apart';

const bare = (name: string): string =>
  name
    .normalize()
    .toLowerCase()
    .replace(/(?:[-_. ]+(?:copy|clone|backup|bak|old|new)|[-_. ]+\(?\d\)?)+$/, '');

/** Whether one name is the other, or that of a copy of it. */
export const akinNames = (a: string, b: string): boolean => bare(a) === bare(b);

const akin = (a: Side, b: Side): boolean =>
  akinNames(a.name, b.name) || akinNames(a.source?.name ?? '/', b.name) || akinNames(b.source?.name ?? '/', a.name);

const clonedFrom = (a: Side, b: Side): boolean => a.source !== undefined && a.source.place === b.place;

export const shareRemote = (a: Clone, b: Clone): boolean =>
  sameRemote(a.remote, b.remote) || (a.source !== undefined && a.source.place === b.source?.place);

/** Whether two have anything in common. Others need no comparing. */
export function related(a: Side, b: Side): boolean {
  const linked = a.key === b.key || shareRemote(a, b) || clonedFrom(a, b) || clonedFrom(b, a);
  return linked || (a.base === null || b.base === null ? akin(a, b) : a.base === b.base);
}

/** The part of the rule that needs no history, which is costly to list. It settles nearly every worktree and clone. */
export function plainlySame(a: Side, b: Side): boolean {
  if (a.key === b.key || (a.bond !== undefined && a.bond === b.bond)) return true;
  if (a.forked || b.forked) return false;
  if (shareRemote(a, b)) return [a, b].some(({ owns, published }) => owns || published);
  // A path may have held another repository since.
  return (clonedFrom(a, b) || clonedFrom(b, a)) && (a.base === null || b.base === null || a.base === b.base);
}

/** The one rule for whether two are the same repository. A shared first commit alone never says so. */
export function compare(a: Witness, b: Witness): Verdict {
  if (plainlySame(a, b)) return 'same';
  const leads = ({ history: { head } }: Witness, other: Witness): boolean => !!head && !other.history.has(head);
  if (leads(a, b) && leads(b, a)) return 'apart';
  const covers = (one: Witness, other: Witness): boolean => other.history.tips.every((id) => one.history.has(id));
  const identical = covers(a, b) && covers(b, a);
  const sideBySide = a.folder === 'present' && b.folder === 'present';

  if (shareRemote(a, b) && !a.forked && !b.forked) return 'same';
  if (a.forked || b.forked) {
    const twins = akinNames(a.name, b.name) && (a.forked && b.forked ? true : !sideBySide && shareRemote(a, b));
    return twins ? 'same' : identical ? 'alike' : 'apart';
  }
  if (a.remote !== null && b.remote !== null) {
    // The repository has a new address, which the other computer has not been told.
    const left = (one: Side, other: Side): boolean => !!one.former?.some((old) => sameRemote(old, other.remote));
    if (!sideBySide && akinNames(a.name, b.name) && (left(a, b) || left(b, a))) return 'same';
    return identical ? 'alike' : 'apart';
  }
  if (!related(a, b)) return identical ? 'alike' : 'doubtful';
  // A folder that has moved has all that it had.
  if ((a.folder === 'gone' && !leads(a, b)) || (b.folder === 'gone' && !leads(b, a))) return 'same';
  if (akin(a, b) && (identical || !sideBySide)) return 'same';
  return identical ? 'alike' : 'doubtful';
}

/** Two projects are one if a clone of each is the same, and no two are surely not. */
export function sameRepository(ours: readonly Witness[], theirs: readonly Witness[]): boolean {
  if (ours.some((a) => theirs.some((b) => a.key === b.key))) return true;
  const verdicts = ours.flatMap((a) => theirs.map((b) => ({ verdict: compare(a, b), b })));
  // An old clone's remote may be out of date. One that is on this computer now speaks for itself.
  const refuted = verdicts.some(({ verdict, b }) => verdict === 'apart' && b.folder === 'present');
  return !refuted && verdicts.some(({ verdict }) => verdict === 'same');
}

/** Of several that pass the rule, the only one, or else the only one with a clone of that name. */
export function bestMatch<T>(
  side: readonly Side[],
  matches: readonly T[],
  clones: (match: T) => Side[],
): T | undefined {
  const named = matches.filter((match) => clones(match).some((b) => side.some((a) => akinNames(a.name, b.name))));
  const [only, ...others] = named.length > 0 ? named : matches;
  return others.length === 0 ? only : undefined;
}

/** Sorts the clones of one project into repositories. The first group is that of the first clone. */
export function groupClones<T extends Witness>(clones: readonly T[], together: readonly Verdict[]): T[][] {
  const groups: T[][] = [];
  const waiting = new Set(clones);
  for (const first of waiting) {
    const group = [first];
    waiting.delete(first);
    for (let grown = true; grown;) {
      const next = [...waiting].find((clone) => {
        const verdicts = group.map((member) => compare(member, clone));
        const bound = group.some(({ key, bond }) => key === clone.key || (bond !== undefined && bond === clone.bond));
        return bound || (!verdicts.includes('apart') && verdicts.some((verdict) => together.includes(verdict)));
      });
      grown = next !== undefined && waiting.delete(next);
      if (next) group.push(next);
    }
    groups.push(group);
  }
  return groups;
}
