import type { Core } from '../../base/core/core.ts';
import { memo } from '../../base/store/memo.ts';
import { claimants, claimsOf } from '../../records/claims/claims.ts';
import { isServable } from '../../records/memories/quality.ts';
import { selectMemories } from '../../records/memories/query.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { subjectTerms } from '../../text/naming.ts';
import { sharedRole } from '../../text/package-roles.ts';
import { overlap, termsOf } from '../../text/words.ts';
import type { Pick } from './pack.ts';

const MOST = 2;

/** The commits, newest first, that give no reason and whose diffs gave up something that is still gone. */
export function unexplainedTurns({ store }: Core, projects: readonly string[] | null): StoredMemory[] {
  return selectMemories(store, { projects, ids: claimants(store, projects), kind: 'change', status: 'active' }).filter(
    (memory) => memory.facts?.length && isServable(memory) && claimsOf(store, memory.id).some(({ holds }) => holds),
  );
}

/** Those that are about something that a task names: the old thing, the new one, or their job. */
export function turnsNamedIn(core: Core, projects: readonly string[] | null, task: string): Pick[] {
  const terms = termsOf(task);
  const turns = memo(core.store, `turns ${JSON.stringify(projects)}`, () => unexplainedTurns(core, projects));
  const picks = turns.flatMap((memory) => {
    const named = claimsOf(core.store, memory.id)
      .filter(({ holds }) => holds)
      .flatMap(({ what, instead = '' }) => [what, instead, sharedRole(what, instead) ?? ''])
      .find((name) => overlap(subjectTerms(name), terms, 'first') === 1);
    return named ? { memory, why: `Matches "${named}".` } : [];
  });
  return picks.slice(0, MOST);
}
