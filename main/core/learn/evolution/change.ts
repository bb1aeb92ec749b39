import type { FileVersions } from '../../base/git/history.ts';
import type { FilePatch } from '../../base/git/patch.ts';
import type { Evidence, Rule } from '../../records/memories/links.ts';
import type { Intent } from '../../text/intent.ts';
import type { History, Past } from './history.ts';

/** A commit that may give something up. All that it knows comes from its ancestors, which every clone agrees on. */
export interface Change {
  readonly commit: Past;
  readonly message: string;
  readonly intent?: Intent;
  readonly patches: readonly FilePatch[];
  /** Its code as it left it. */
  readonly versions: readonly FileVersions[];
  readonly history: History;
  readonly isAncestor: (other: Past) => boolean;
  /** The share of another commit's lines that this one takes out. */
  readonly taken: (other: Past) => number;
  /** The ancestor that already gave up what a title stands for, and was not reverted. */
  readonly retiredBy: (other: Past, title: string) => Past | undefined;
  /** The terms of what a title is about. */
  readonly topic: (title: string) => ReadonlySet<string>;
  /** The titles that a commit goes by: its own, and those of the commits that were squashed into it. */
  readonly titles: (other: Past) => readonly string[];
}

export interface Predecessor {
  readonly commit: Past;
  /** The one of its titles that names the thing. */
  readonly title: string;
  readonly rule: Rule;
  readonly sure: boolean;
  readonly evidence: Evidence;
}

export function remember<K, V>(compute: (key: K) => V): (key: K) => V {
  const known = new Map<K, V>();
  return (key) => (known.has(key) ? known : known.set(key, compute(key))).get(key) as V;
}

/** The newest ancestors in a list. */
export function ancestorsIn({ isAncestor }: Change, list: readonly Past[] = [], limit = Infinity): Past[] {
  const found: Past[] = [];
  for (const past of list) if (isAncestor(past) && found.push(past) >= limit) break;
  return found;
}

export interface Lineage {
  /** Its names, the latest first. */
  readonly names: readonly string[];
  readonly addedBy?: Past;
}

/** Where a file came from, through renames. */
export function lineageOf({ commit, history, isAncestor }: Change, path: string): Lineage {
  const names = [...new Set([path, commit.files.find((file) => file.path === path)?.from ?? path])];
  for (let after = commit.index; ;) {
    const made = history.births.get(names.at(-1) ?? '')?.find(({ by }) => by.index > after && isAncestor(by));
    if (!made?.from) return { names, addedBy: made?.by };
    names.push(made.from);
    after = made.by.index;
  }
}
