import { patchesBetween } from '../../base/git/between.ts';
import type { HistoryOptions } from '../../base/git/history.ts';
import type { Repository } from '../../base/git/repository.ts';
import { ancestorsIn, type Change } from './change.ts';
import { MOST_UNNAMED } from './dependencies.ts';
import type { Past } from './history.ts';
import { inheritsFiles, takesOverCalls } from './imports.ts';
import { netChanges, type Swap } from './swaps.ts';

/** The code moves from one package to another within this time. */
const LONGEST_MS = 200 * 86_400_000;

/**
 * The swaps that a commit only finishes: a package came, the code moved to it bit by bit, and now the old one goes. No one
 * commit shows that, but the diff from before the newcomer to this commit does.
 */
export async function findMigrations(
  repository: Repository,
  change: Change,
  known: readonly Swap[],
  options: HistoryOptions,
): Promise<Swap[]> {
  const { commit, history } = change;
  const gone = netChanges(commit, 'removed').filter(({ name, dev }) => !dev && !known.some(({ old }) => old === name));
  if (repository.partial || gone.length === 0 || gone.length > MOST_UNNAMED * 2) return [];
  const lastEvent = (name: string): Past | undefined =>
    ancestorsIn(change, history.byDependency.get(name)).find((past) =>
      past.dependencies.some((one) => one.name === name && one.change !== 'updated'),
    );
  const oldest = Math.max(...gone.map(({ name }) => lastEvent(name)?.index ?? 0));
  const newcomers = [...history.byDependency.keys()].flatMap((name) => {
    const past = commit.dependencies.some((one) => one.name === name && one.change === 'removed')
      ? undefined
      : lastEvent(name);
    const isNew = past && past.index < oldest && commit.time - past.time < LONGEST_MS;
    return isNew && netChanges(past, 'added').some((one) => one.name === name && !one.dev) ? { name, past } : [];
  });
  const [from] = newcomers.toSorted((a, b) => b.past.index - a.past.index)[0]?.past.parents ?? [];
  if (!from || !history.byId.has(from)) return [];
  const patches = await patchesBetween(
    repository,
    [from, commit.id],
    gone.map(({ name }) => name),
    options,
  );
  return gone.flatMap(({ name: old, manifest }) => {
    const heir = newcomers.find(
      ({ name }) => inheritsFiles(patches, old, name) > 1 && takesOverCalls(patches, old, name, true),
    );
    return heir ? { old, chosen: heir.name, manifest } : [];
  });
}
