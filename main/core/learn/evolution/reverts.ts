import type { Allusions } from '../../text/intent.ts';
import { parseTitle, revertDepth } from '../../text/title.ts';
import type { Change, Predecessor } from './change.ts';
import type { Past } from './history.ts';

/** The earlier commit that a message means by an id, a pull request or a title. */
export function resolveReference({ history, isAncestor }: Change, reference: string): Past | undefined {
  const words = (title: string): string => parseTitle(title).words.toLowerCase();
  if (/^[0-9a-f]{7,64}$/.test(reference)) {
    const named = history.byId.get(reference) ?? history.commits.find(({ id }) => id.startsWith(reference));
    // After a rebase the message still names the commit by its old id.
    const copy = (past: Past): boolean => past.time === named?.time && past.title === named.title && isAncestor(past);
    return named && (isAncestor(named) ? named : (history.commits.find(copy) ?? named));
  }
  if (/^#\d+$/.test(reference)) return history.commits.find((past) => past.pull === reference && isAncestor(past));
  const wanted = words(reference);
  return history.commits.find(
    (past) => past.title.toLowerCase().includes(wanted) && words(past.title) === wanted && isAncestor(past),
  );
}

/** A merge stands for the commits that it brought in. */
function withMerged({ history }: Change, commit: Past): Past[] {
  const [first, second] = commit.parents.map((id) => history.byId.get(id));
  if (!first || !second) return [commit];
  const [inMerge, before] = [history.ancestorsOf(commit), history.ancestorsOf(first)];
  const nearby = history.commits.slice(commit.index + 1, commit.index + 2_000);
  return [
    commit,
    ...nearby.filter((past) => past !== first && past.parents.length < 2 && inMerge(past) && !before(past)),
  ];
}

/** The commits that a commit says it reverts. One that is undone only in part goes to review. */
export function revertedCommits(change: Change, { reverts, partly }: Allusions): Predecessor[] {
  const { commit } = change;
  const resolved = reverts.map((reference) => resolveReference(change, reference));
  // The title is only a fallback for an id that is not in the history.
  const byTitle = (reference: string): boolean => !/^(?:[0-9a-f]{7,64}|#\d+)$/.test(reference);
  const exact = resolved.filter((past, i) => past && !byTitle(reverts[i] ?? ''));
  const targets = new Set((exact.length > 0 ? exact : resolved).flatMap((past) => past ?? []));
  const paths = new Set(commit.files.flatMap(({ path, from }) => [path, from]));
  return [...targets].flatMap((target) =>
    withMerged(change, target).flatMap((past): Predecessor | [] => {
      const taken = change.taken(past);
      const touches = past.files.length === 0 || past.files.some(({ path }) => paths.has(path));
      const sure = taken >= 0.7 || (!partly && (touches || target === past));
      if (past === commit || (!sure && !touches)) return [];
      const rule = revertDepth(past.title) % 2 === 1 ? 'reapply' : 'revert';
      const evidence = { commit: commit.id, taken: Math.round(taken * 100) / 100 || undefined };
      return { commit: past, title: past.title, rule, sure, evidence };
    }),
  );
}
