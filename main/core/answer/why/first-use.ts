import { filesHolding, pickaxe } from '../../base/git/blame.ts';
import { fileRole } from '../../text/file-roles.ts';
import { filesLike, type Search } from './search.ts';
import { landmarksOf } from './tokens.ts';
import type { Trail } from './trace.ts';

const TIME_LIMIT_MS = 3_000;
/** A name that more commits than this added or removed is not the mark of one behaviour. */
const COMMITS = 15;
const LANDMARKS = 3;
const FILES = 3;

/** Where lines begin in a rewrite that shows no earlier form of them, the commit that first had a name of theirs. */
export async function firstUse(
  search: Search,
  trails: readonly Trail[],
  commit: string,
): Promise<{ commit: string; text: string } | undefined> {
  const { repository } = search;
  const begun = trails.flatMap(({ path, steps }) => {
    const step = steps.at(-1);
    return step?.commit === commit && step.origin ? { ...step.origin, paths: [path, step.path] } : [];
  });
  const { parent, paths = [] } = begun[0] ?? {};
  if (!parent) return undefined;
  const signal = AbortSignal.any([search.signal, AbortSignal.timeout(TIME_LIMIT_MS)]);
  const pathspecs = filesLike(search, paths[0] ?? '');
  for (const text of [...new Set(begun.flatMap((origin) => landmarksOf(origin.text)))].slice(0, LANDMARKS)) {
    const [then = [], now = []] = await Promise.all(
      [parent, 'HEAD'].map(async (version) => {
        const files = await filesHolding(repository, version, [text], pathspecs, search.signal);
        return files.filter((file) => fileRole(file) !== 'test');
      }),
    );
    // A name that other files had and still have is one that these lines only use.
    if (then.length === 0 || Math.max(then.length, now.length) > FILES) continue;
    if (then.some((file) => now.includes(file) && !paths.includes(file))) continue;
    const commits = await pickaxe(repository, { commit: parent, text, limit: COMMITS + 1 }, pathspecs, signal);
    const first = commits.at(-1);
    if (signal.aborted) break;
    if (first && commits.length <= COMMITS) return { commit: first, text };
  }
  return undefined;
}
