import type { Store } from '../../base/store/store.ts';
import type { CommitRecord } from '../../records/commits/commit.ts';
import { allCommits, commitRow, commitsStartingWith, hasCommit, readCommit } from '../../records/commits/read.ts';
import { titleOf } from '../../text/message.ts';
import type { Pull, PullCommit } from './pull.ts';

/** The words of a pull request that brings more commits than this are not about any one of them. */
const BRANCH = 40;
const TAKES_IN =
  /\b(?:clos(?:e[sd]?|ing)|merge[sd]?(?: pull request| request)?|lands?|PR(?:-URL)?):? +(?:\S*\/pull\/|([#!]))(\d+)|\(([#!])(\d+)\)$/gim;

/** What a rebase and a cherry-pick keep. GitHub cuts a long title short. */
const likeness = ({ title, date }: Omit<PullCommit, 'id'>): string => `${Date.parse(date)} ${title.slice(0, 60)}`;
const likenessOf = ({ message, date }: CommitRecord): string => likeness({ title: titleOf(message), date });

export function isOnMain(store: Store, project: string, commit: string): boolean {
  const row = commitRow(store, project, commit);
  return row !== undefined && !row.gone && row.branch === null;
}

/** The commits that a merged pull request became: its squash, its rebased commits, or its own with their merge. */
function mergedAs(store: Store, project: string, { landing, commits }: Pull): string[] {
  if (!landing) return [];
  if (commits.length > BRANCH) return [landing];
  const [own, alike] = [new Set(commits.map(({ id }) => id)), new Set(commits.map(likeness))];
  if (!hasCommit(store, project, landing)) return [...new Set([landing, ...own])];
  const found = new Set([landing]);
  for (const id of found) {
    for (const parent of readCommit(store, project, id)?.parents ?? []) {
      const record = readCommit(store, project, parent);
      if (record && (own.has(parent) || alike.has(likenessOf(record)))) found.add(parent);
    }
  }
  return [...found];
}

/** Gives the commits that carry a pull request. One that was closed may have been taken in by hand. */
export function landingFinder(store: Store, project: string): (pull: Pull) => string[] {
  let main: Map<string, string> | undefined;
  const readMain = (): Map<string, string> => {
    const known = new Map<string, string>();
    for (const commit of allCommits(store, project)) {
      known.set(
        likenessOf(commit),
        isOnMain(store, project, commit.id) ? commit.id : (known.get(likenessOf(commit)) ?? ''),
      );
      for (const [, sign, number, endSign, endNumber] of commit.message.matchAll(TAKES_IN))
        if (isOnMain(store, project, commit.id))
          known.set(`${sign ?? endSign ?? '#'}${number ?? endNumber}`, commit.id);
    }
    return known;
  };
  return (pull) => {
    if (pull.merged) return mergedAs(store, project, pull);
    const known = (main ??= readMain());
    // A branch that was cut from the wrong place has the main line's commits too, so its own last one decides.
    const [last] = pull.commits.toSorted((a, b) => Date.parse(b.date) - Date.parse(a.date));
    const picked = last && known.get(likeness(last));
    const named = pull.comments.flatMap(({ author, body }) =>
      author.role === 'maintainer'
        ? [...body.matchAll(/\b(?:merged|landed|applied|picked|pushed)\b[^\n]{0,40}?\b([0-9a-f]{7,40})\b/gi)]
        : [],
    );
    const ids = named.flatMap(([, start = '']) => commitsStartingWith(store, project, start).map(({ id }) => id));
    return [...new Set([picked, known.get(pull.ref), pull.landing, ...ids])].flatMap((id) => id || []);
  };
}

/** The one that best stands for the change comes first: it touches the file, is no merge, and changes most. */
export function inOrderOfWeight(store: Store, project: string, commits: readonly string[], path?: string): string[] {
  const weigh = (id: string): number => {
    const { files = [], parents = [] } = readCommit(store, project, id) ?? {};
    const lines = files.reduce(
      (sum, file) => sum + (!path || file.path === path ? (file.added ?? 0) + (file.removed ?? 0) : 0),
      0,
    );
    return parents.length > 1 ? -1 : lines;
  };
  if (commits.length < 2) return [...commits];
  return commits
    .map((id) => ({ id, weight: weigh(id) }))
    .sort((a, b) => b.weight - a.weight)
    .map(({ id }) => id);
}
