import type { Store } from '../../base/store/store.ts';
import { selectMemories } from '../../records/memories/query.ts';
import { isCode } from '../../text/file-roles.ts';

const LATEST = 400;
const PARTS = 8;
/** A folder with more than this share of the work says too little, so its own parts are named. */
const TOO_BROAD = 0.3;

/** Paths grouped by their first parts, going deeper wherever one group holds much of the whole. */
function divide(paths: readonly string[], total: number, depth = 1): [string, number][] {
  const groups = Map.groupBy(paths, (path) => path.split(/(?<=\/)/, depth).join(''));
  return [...groups].flatMap(([part, own]): [string, number][] =>
    part.endsWith('/') && own.length > total * TOO_BROAD ? divide(own, total, depth + 1) : [[part, own.length]],
  );
}

/** Where the work of a project goes. It gives no counts, which would change the snapshot at every commit. */
export function describeLayout(store: Store, project: string): string | undefined {
  const paths = selectMemories(store, { projects: [project], status: 'active', noise: false }, { limit: LATEST })
    .flatMap(({ primary, branch, source }) => (primary && !branch ? source.files : []))
    .filter((path) => isCode(path) && /^[\p{L}\p{N}_.@-]+(\/[\p{L}\p{N}_.@-]+)+$/u.test(path));
  const parts = divide(paths, paths.length)
    .sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1))
    .slice(0, PARTS)
    .map(([part]) => `\`${part}\``);
  return parts.length > 1 ? `Most recent work is in ${new Intl.ListFormat('en').format(parts.sort())}.` : undefined;
}
