import type { Repository } from './repository.ts';
import { gitLines } from './run.ts';

/** For each commit that a tip has through a merge, the merge of the branch that it was made on. */
export async function mergesByCommit(
  repository: Repository,
  tip: string,
  signal: AbortSignal,
): Promise<Map<string, string>> {
  const rows = await gitLines(repository, ['rev-list', '--parents', tip, '--'], { signal });
  const parents = new Map(rows.map((row) => row.split(' ')).map(([id = '', ...rest]) => [id, rest]));
  const merges = new Map<string, string>();
  const seen = new Set<string>();
  // All that a first parent reaches is visited before a second, which is then left with what its merge brought.
  const pending: { id: string; merge?: string }[] = [...parents.keys()].slice(0, 1).map((id) => ({ id }));
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { id, merge } = next;
    if (seen.has(id)) continue;
    seen.add(id);
    if (merge) merges.set(id, merge);
    pending.push(
      ...(parents.get(id) ?? []).map((parent, i) => ({ id: parent, merge: i === 0 ? merge : id })).reverse(),
    );
  }
  return merges;
}
