import { LIMITS } from '../../../shared/limits.ts';
import type { Core } from '../core.ts';
import { findMemories } from '../search/search.ts';
import type { Pick } from './pack.ts';
import { isServable } from './worth.ts';

export async function findConflicts(
  core: Core,
  projects: readonly string[] | null,
  plan: string,
  keywordsOnly = false,
): Promise<{ conflicts: Pick[]; note?: string }> {
  const mode = keywordsOnly ? 'keyword' : 'hybrid';
  const { hits, note } = await findMemories(core, {
    text: plan.slice(0, LIMITS.query),
    filter: { projects },
    limit: 20,
    mode,
  });
  const conflicts = hits
    .filter(
      ({ memory, similarity = 0 }) =>
        isServable(memory) && ['constraint', 'rejected'].includes(memory.kind) && similarity > 0.5,
    )
    .map(({ memory }) => ({ memory, why: 'Close in meaning to the plan.' }));
  return { conflicts, note };
}
