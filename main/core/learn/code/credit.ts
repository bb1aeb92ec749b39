import { blame } from '../../base/git/blame.ts';
import { readCommits } from '../../base/git/history.ts';
import type { FilePatch } from '../../base/git/patch.ts';
import type { Repository } from '../../base/git/repository.ts';
import { gitLines } from '../../base/git/run.ts';
import type { Found } from './found.ts';

interface Search {
  readonly repository: Repository;
  readonly head: string;
  /** Globs of the files that are never read. */
  readonly skip: readonly string[];
  readonly signal?: AbortSignal;
}

/** git blames a file faster than it shows all of a history, but not so many files. */
const BLAMED_FILES = 40;

const pathOf = ({ source }: Found): string => source.path ?? '';

const lettersOf = (line: string): string => line.replace(/<\/?\w+>|[^\p{L}\p{N}]/gu, '');
/** Fewer letters may stand anywhere by chance. */
const TELLING = 24;

/** Where a patch only wrapped the words of a line anew: the old line that has their middle. */
function wrappedFrom({ hunks }: FilePatch, line: string): string | undefined {
  const words = lettersOf(line);
  const removed = words.length >= TELLING ? hunks.flatMap((hunk) => hunk.removed) : [];
  const letters = removed.map(lettersOf);
  const at = letters.join('').indexOf(words);
  let end = 0;
  return at < 0 ? undefined : removed.find((_, i) => (end += letters[i]?.length ?? 0) > at + words.length / 2)?.trim();
}

/**
 * One walk back through the history. A commit that also removes the line only moved it, perhaps from another file,
 * and one that removes its words only wrapped them anew.
 */
async function walk(
  { repository, head, skip, signal }: Search,
  passages: readonly Found[],
  commits: Map<Found, string>,
): Promise<void> {
  const waiting = Map.groupBy(passages, ({ anchor }) => anchor.text);
  const ids = await gitLines(repository, ['rev-list', '--no-merges', '--topo-order', head, '--'], { signal });
  for await (const { id, patches } of readCommits(repository, ids, { skip, signal })) {
    const sides = (side: 'added' | 'removed'): { patch: FilePatch; line: string }[] =>
      patches.flatMap((patch) =>
        patch.hunks.flatMap((hunk) =>
          hunk[side].flatMap((line) => (waiting.has(line.trim()) ? { patch, line: line.trim() } : [])),
        ),
      );
    const moved = new Set(sides('removed').map(({ line }) => line));
    for (const { patch, line } of sides('added')) {
      const same = moved.has(line) ? [] : (waiting.get(line) ?? []);
      const written = same.length === 1 ? same : same.filter((passage) => pathOf(passage) === patch.path);
      for (const passage of written) commits.set(passage, id);
      if (written.length === 0) continue;
      if (written.length === same.length) waiting.delete(line);
      else
        waiting.set(
          line,
          same.filter((passage) => !written.includes(passage)),
        );
      const before = wrappedFrom(patch, line);
      if (before) waiting.set(before, [...(waiting.get(before) ?? []), ...written]);
    }
    if (waiting.size === 0) return;
  }
}

/** The commit that wrote each passage, where the history shows it. */
export async function creditPassages(search: Search, passages: readonly Found[]): Promise<Map<Found, string>> {
  const { repository, head, signal } = search;
  const commits = new Map<Found, string>();
  if (new Set(passages.map(pathOf)).size > BLAMED_FILES) await walk(search, passages, commits);
  const left = [
    ...Map.groupBy(
      passages.filter((passage) => !commits.has(passage)),
      pathOf,
    ),
  ];
  for (const [path, own] of left.sort(([, a], [, b]) => b.length - a.length).slice(0, BLAMED_FILES)) {
    const lines = await blame(
      repository,
      { commit: head, path },
      own.map(({ anchor }) => anchor.line),
      signal,
    ).catch(
      // A partial clone lacks the earlier versions.
      (error: unknown) => (repository.partial && !signal?.aborted ? [] : Promise.reject(error)),
    );
    const byLine = new Map(lines.map(({ line, commit }) => [line, commit]));
    for (const passage of own) {
      const commit = byLine.get(passage.anchor.line);
      if (commit && !repository.shallow.has(commit)) commits.set(passage, commit);
    }
  }
  return commits;
}
