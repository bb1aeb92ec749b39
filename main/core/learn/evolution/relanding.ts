import { isMain } from '../../base/git/branches.ts';
import { listCommits } from '../../base/git/repository.ts';
import { readCommit } from '../../records/commits/read.ts';
import { propose } from '../../records/memories/link-events.ts';
import { selectLinks } from '../../records/memories/links.ts';
import { ownMemories, readOwn } from '../../records/memories/own.ts';
import { overlap } from '../../text/words.ts';
import { fileScope } from '../extract/probes.ts';
import type { Run } from './run.ts';
import { readFingerprints, tracePages, type StoredTrace } from './traces.ts';

type Landed = Pick<StoredTrace, 'key' | 'fingerprints'>;

const SAME_PATCH = 0.5;
/** A patch with fewer fingerprints is written twice by chance. */
const FEWEST = 3;

function shareFile({ core, project }: Run, ...commits: readonly [string, string]): boolean {
  const [first, second] = commits.map(
    (id) => new Set(readCommit(core.store, project, id)?.files.map(({ path }) => fileScope(path))),
  ) as [Set<number>, Set<number>];
  return overlap(first, second) > 0;
}

/**
 * A revert is superseded by the commit that lands its patch again, whatever that commit says and whatever became of
 * the lines since. It may have been written before the revert, and merged after. Returns those reverts.
 */
export async function findRelandings(run: Run, arrived: readonly Landed[]): Promise<string[]> {
  const { core, project, repository, places } = run;
  const isNew = new Set(arrived.map(({ key }) => key));
  const reverts = selectLinks(core.store, { type: 'supersedes' }).flatMap(({ rule, state, older, newer, evidence }) => {
    const revert = isMain(places.get(evidence.commit ?? '')) ? evidence.commit : undefined;
    const original = rule === 'revert' && state === 'applied' && revert ? readOwn(core.store, older) : undefined;
    const commit = original?.primary ? original.source.commit : undefined;
    const patch = new Set(commit ? readFingerprints(core.store, project, commit) : []);
    return revert && commit && patch.size >= FEWEST ? { revert, older, newer, commit, patch } : [];
  });
  const byFingerprint = Map.groupBy(
    reverts.flatMap((one) => [...one.patch].map((fingerprint) => ({ fingerprint, one }))),
    ({ fingerprint }) => fingerprint,
  );
  const found: string[] = [];
  const landed = reverts.some(({ revert }) => isNew.has(revert))
    ? [...tracePages(core.store, project)].flat().filter(({ key }) => isMain(places.get(key)))
    : arrived;
  for (const { key, fingerprints } of landed) {
    const alike = new Set(fingerprints.flatMap((one) => byFingerprint.get(one) ?? []).map(({ one }) => one));
    for (const { revert, older, newer, commit, patch } of alike) {
      if (
        key === commit ||
        !(isNew.has(key) || isNew.has(revert)) ||
        overlap(patch, new Set(fingerprints)) < SAME_PATCH
      )
        continue;
      const [again] = ownMemories(core.store, project, key);
      if (!again?.primary || again.id === older || !shareFile(run, key, commit)) continue;
      if ((await listCommits(repository, [key, `^${revert}`])).length === 0) continue;
      const link = { type: 'supersedes', rule: 'reapply', sure: true, evidence: { commit: key } } as const;
      core.store.write(() => propose(core, project, { ...link, older: newer, newer: again.id }));
      found.push(revert);
    }
  }
  return found;
}
