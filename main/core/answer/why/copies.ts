import { filesHolding, lastRemoval, readCommitted } from '../../base/git/blame.ts';
import type { SideLine, Sides } from '../../base/git/sides.ts';
import { counterparts } from './counterpart.ts';
import { splitLines } from './locate.ts';
import { filesLike, languageOf, type Search } from './search.ts';
import { tokensOf } from './tokens.ts';

/** So many new lines together may be old code that is removed only later, or was removed before. */
const BLOCK = 4;
const COPY = 6;
const REACH = 10;
const BLOCKS_PER_COMMIT = 4;
const LIKENESS = 0.75;

export interface Original {
  readonly commit: string;
  readonly line: SideLine;
}

type Source = { readonly commit: string; readonly find: ReturnType<typeof counterparts> };

/** A file of a commit as if a diff had removed all of it, if it has more than a share of some lines. */
async function asRemoved(
  search: Search,
  commit: string,
  path: string | undefined,
  texts: readonly string[],
  share: number,
): Promise<SideLine[] | undefined> {
  if (path === undefined) return undefined;
  const lines = splitLines((await readCommitted(search.repository, path, commit)) ?? '');
  const held = new Set(lines.map((line) => line.trim()));
  const isCopy = texts.filter((text) => held.has(text)).length > Math.max(texts.length * share, 1);
  return isCopy ? lines.map((text, i) => ({ path, line: i + 1, text, block: -1 })) : undefined;
}

async function sourceOf(search: Search, { parent, after }: Sides, at: number): Promise<Source | undefined> {
  const { repository, signal } = search;
  const { path = '', text: own = '', block } = after[at] ?? {};
  const near = after.slice(Math.max(0, at - REACH), at + REACH).filter((other) => other.block === block);
  const texts = [...new Set(near.map(({ text }) => text.trim()))].filter((text) => tokensOf(text).length >= 3);
  if (near.length < BLOCK || texts.length < 3) return undefined;
  const holders = (commit: string, some: readonly string[]): Promise<string[]> =>
    filesHolding(repository, commit, some, filesLike(search, path), signal);
  // Code that is still there has a history of its own. Only much of it, in another file, is a move in two steps.
  const [holder] = texts.length >= COPY ? await holders(parent, texts) : [];
  const kept = holder === path ? undefined : await asRemoved(search, parent, holder, texts, 0.6);
  if (kept) return { commit: parent, find: counterparts(kept, after) };

  const [longest = ''] = texts.toSorted((a, b) => b.length - a.length);
  const mark = texts.includes(own.trim()) ? own.trim() : longest;
  const commit = await lastRemoval(repository, parent, mark, { pathspec: languageOf(path), skip: search.skip }, signal);
  if (!commit) return undefined;
  const [then, since] = await Promise.all([holders(commit, [mark]), holders(parent, [mark])]);
  const removed = await asRemoved(
    search,
    commit,
    then.find((file) => !since.includes(file)),
    texts,
    0.3,
  );
  return removed && { commit, find: counterparts(removed, after) };
}

/** Finds where an added line was before, when its own commit removed nothing like it. */
export function originals(search: Search, sides: Sides): (at: number) => Promise<Original | undefined> {
  const sources = new Map<number | undefined, Source | undefined>();
  return async (at) => {
    const block = sides.after[at]?.block;
    if (!sources.has(block) && sources.size < BLOCKS_PER_COMMIT) sources.set(block, await sourceOf(search, sides, at));
    const source = sources.get(block);
    const found = source?.find(at);
    return source && found && found.likeness >= LIKENESS ? { commit: source.commit, line: found.line } : undefined;
  };
}
