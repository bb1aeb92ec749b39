import type { DependencyChange } from '../../records/commits/commit.ts';
import { fileRole } from '../../text/file-roles.ts';
import { adopts, introduces, isSamePackage, namesDependency, topicOf } from '../../text/naming.ts';
import { ancestorsIn, lineageOf, type Change, type Predecessor } from './change.ts';
import type { Past } from './history.ts';
import { sizeOf } from './mirror.ts';
import type { Swap } from './swaps.ts';

/** A longer list that goes without a word has usually been reorganised, not given up. */
export const MOST_UNNAMED = 5;
const FEATURE_LINES = 100;

/** What a commit's ancestors did to a dependency, newest first. */
export function eventsOf(change: Change, dependency: string): (DependencyChange & { past: Past; how: string })[] {
  return ancestorsIn(change, change.history.byDependency.get(dependency)).flatMap((past) =>
    past.dependencies.filter(({ name }) => name === dependency).map((one) => ({ ...one, past, how: one.change })),
  );
}

const arrivals = ({ dependencies }: Past): DependencyChange[] =>
  dependencies.filter(({ change }) => change === 'added');

/** The dependencies that a commit swaps for a fork or a new name of the same thing, with those names. */
export function renamedDependencies(commit: Past): string[] {
  return commit.dependencies.flatMap(({ name, change }) => {
    const same =
      change === 'removed' && arrivals(commit).find((one) => one.name !== name && isSamePackage(one.name, name));
    return same ? [name, same.name] : [];
  });
}

export const substituteIn = (swaps: readonly Swap[], dependency: string): string | undefined =>
  swaps.find(({ old }) => old === dependency)?.chosen;

/** The dependencies that a commit takes out of the last manifest that had them. */
export function droppedDependencies(change: Change): string[] {
  const { commit, history, isAncestor, intent, patches } = change;
  const code = patches.filter(({ path }) => fileRole(path) === 'code');
  const newText = code
    .flatMap(({ hunks }) => hunks.flatMap(({ added }) => added))
    .join('\n')
    .toLowerCase();
  const isGone = (manifest: string, since: Past): boolean =>
    history.deaths.get(manifest)?.some((past) => past.index < since.index && (past === commit || isAncestor(past))) ??
    false;
  const renamed = renamedDependencies(commit);
  return [...Map.groupBy(commit.dependencies, ({ name }) => name)].flatMap(([name, own]) => {
    if (own.some(({ change: how }) => how !== 'removed') || renamed.includes(name)) return [];
    if (namesDependency(intent?.thing ?? '', name)) return name;
    // A manifest that is deleted whole usually gave way to another tool's.
    if (own.every(({ manifest }) => history.deaths.get(manifest)?.includes(commit))) return [];
    // The manifest changed its form, or the dependency moved to one that is not understood.
    if (new RegExp(`(?<![\\w@/-])${name.replace(/\W|_/g, '[\\W_]')}(?![\\w/-])`).test(newText)) return [];
    const left = new Set(own.flatMap(({ manifest }) => lineageOf(change, manifest).names));
    const latest = [...Map.groupBy(eventsOf(change, name), ({ manifest }) => manifest).values()].flatMap(
      ([event]) => event ?? [],
    );
    const kept = latest.some(
      ({ past, manifest, how }) =>
        how !== 'removed' && !left.has(manifest) && !(isGone(manifest, past) && !wasRenamed(change, manifest)),
    );
    return kept ? [] : name;
  });
}

function wasRenamed({ history }: Change, path: string): boolean {
  return history.deaths.get(path)?.some(({ files }) => files.some(({ from }) => from === path)) ?? false;
}

/** The commits that chose a dependency which this one drops, where their titles say that they did. */
export function dependencyPredecessors(
  change: Change,
  dropped: readonly string[],
  swaps: readonly Swap[],
): Predecessor[] {
  const { commit, intent } = change;
  return dropped.flatMap((dependency) => {
    const manifests = commit.dependencies
      .filter(({ name }) => name === dependency)
      .flatMap(({ manifest }) => lineageOf(change, manifest).names);
    const stated = namesDependency(intent?.thing ?? '', dependency);
    const events = eventsOf(change, dependency);
    const here = events.filter(({ manifest }) => manifests.includes(manifest));
    // A commit that only took it out of one manifest and put it in another did not end its use.
    const ended = here.find(
      ({ past, how }) => how === 'removed' && !events.some((other) => other.past === past && other.how !== 'removed'),
    );
    const adders = [...(stated ? events.filter((event) => !here.includes(event)) : []), ...here].filter(
      ({ past, how }) => how === 'added' && !past.noise && (!ended || past.index < ended.past.index),
    );
    const first = adders
      .flatMap(({ past }) => {
        const title = change
          .titles(past)
          .find((words) => namesDependency(topicOf(words), dependency) && adopts(words, stated));
        return title ? { commit: past, title } : [];
      })
      .at(-1);
    const evidence = { commit: commit.id, dependency, substitute: substituteIn(swaps, dependency) };
    // A feature outlives the library that it was first built on.
    const isFeature =
      first &&
      evidence.substitute &&
      introduces(first.title) &&
      sizeOf(first.commit).added > FEATURE_LINES &&
      change.taken(first.commit) < 0.5;
    return first && !isFeature
      ? { ...first, rule: 'dependency', sure: stated || dropped.length <= MOST_UNNAMED, evidence }
      : [];
  });
}
