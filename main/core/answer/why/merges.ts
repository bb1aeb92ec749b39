import { shortCommit } from '../../../../shared/format.ts';
import type { Core } from '../../base/core/core.ts';
import { readHead } from '../../base/git/head.ts';
import { mergesByCommit } from '../../base/git/merges.ts';
import { readCommit } from '../../records/commits/read.ts';
import { leadsIn } from '../../text/message.ts';
import { memoriesOfCommit, type Found } from './found.ts';
import { orNothing, type Search } from './search.ts';

const TIME_LIMIT_MS = 2_000;
/** The words of a merge that brings more commits than this are not about any one of them. */
const BRANCH = 40;
/** `git merge --log` lists the subjects of the branch, which explains none of them. */
const SHORTLOG = /^\* \S.*:(?: \(\d+ commits\))?\n {2}\S/m;

/** Questions come in runs, and each would walk the whole history. */
const KEPT_MS = 5 * 60_000;
let last: { readonly key: string; readonly merges: ReadonlyMap<string, string> } | undefined;
const expiry = setTimeout(() => (last = undefined), KEPT_MS).unref();

/** For each commit of a short branch, its merge. */
export async function readMerges(search: Search): Promise<ReadonlyMap<string, string>> {
  const { repository } = search;
  const { head } = await readHead(repository);
  const key = [head, ...repository.shallow].join();
  expiry.refresh();
  if (last?.key === key) return last.merges;
  const signal = AbortSignal.timeout(TIME_LIMIT_MS);
  const all = head && (await orNothing({ ...search, signal }, mergesByCommit(repository, head, signal)));
  if (!all) return new Map();
  const branches = Map.groupBy(all, ([, merge]) => merge);
  last = { key, merges: new Map([...branches.values()].filter(({ length }) => length <= BRANCH).flat()) };
  return last.merges;
}

/** Adds each commit's leads. A commit that gives no reason is followed by its merge, if that gives one. */
export function withMerges(
  core: Core,
  merges: ReadonlyMap<string, string>,
  project: string,
  found: readonly Found[],
): Found[] {
  const leadsOf = (commit = ''): string[] => leadsIn(readCommit(core.store, project, commit)?.message ?? '');
  return found.flatMap((entry): Found[] => {
    const { source, reason } = entry.memory;
    if (!source.commit || source.path) return [entry];
    const merge = merges.get(source.commit);
    const leads = [...new Set([...leadsOf(source.commit), ...leadsOf(merge)])];
    const [memory] =
      merge && !reason && entry.role !== 'touched' ? memoriesOfCommit(core, project, merge, new Set(), '') : [];
    if (!memory?.reason || SHORTLOG.test(readCommit(core.store, project, merge ?? '')?.message ?? ''))
      return [{ ...entry, leads }];
    const detail = [entry.detail, `Its reason is in the merge ${shortCommit(merge ?? '')}.`].filter(Boolean).join(' ');
    return [
      { ...entry, leads, detail, explainedByMerge: true },
      { memory, relation: entry.relation, role: 'merged', leads: leadsOf(merge) },
    ];
  });
}
