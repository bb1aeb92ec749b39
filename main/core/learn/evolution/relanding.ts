import { listCommits } from '../../base/git/repository.ts';
import { readCommit } from '../../records/commits/read.ts';
import { propose } from '../../records/memories/link-events.ts';
import { selectLinks } from '../../records/memories/links.ts';
import { ownMemories, readOwn } from '../../records/memories/own.ts';
import { overlap } from '../../text/words.ts';
import { fileScope } from '../extract/probes.ts';
import type { Run } from './run.ts';
import { readFingerprints } from './traces.ts';

/** A commit of the main line. */
export interface Landed {
  readonly key: string;
  readonly fingerprints: readonly number[];
  /** It has not been compared with the others yet. */
  readonly isNew: boolean;
}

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
export async function findRelandings(run: Run, landed: readonly Landed[]): Promise<string[]> {
  const { core, project, repository } = run;
  const byKey = new Map(landed.map((one) => [one.key, one]));
  const reverts = selectLinks(core.store, { type: 'supersedes' }).flatMap(({ rule, state, older, newer, evidence }) => {
    const revert = byKey.get(evidence.commit ?? '');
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
  for (const { key, fingerprints, isNew } of reverts.length > 0 ? landed : []) {
    const alike = new Set(fingerprints.flatMap((one) => byFingerprint.get(one) ?? []).map(({ one }) => one));
    for (const { revert, older, newer, commit, patch } of alike) {
      if (key === commit || !(isNew || revert.isNew) || overlap(patch, new Set(fingerprints)) < SAME_PATCH) continue;
      const [again] = ownMemories(core.store, project, key);
      if (!again?.primary || again.id === older || !shareFile(run, key, commit)) continue;
      if ((await listCommits(repository, [key, `^${revert.key}`])).length === 0) continue;
      const link = { type: 'supersedes', rule: 'reapply', sure: true, evidence: { commit: key } } as const;
      core.store.write(() => propose(core, project, { ...link, older: newer, newer: again.id }));
      found.push(revert.key);
    }
  }
  return found;
}
