import { BANDS } from '../../../../shared/confidence.ts';
import type { Core } from '../../base/core/core.ts';
import { memo } from '../../base/store/memo.ts';
import { selectMemories } from '../../records/memories/query.ts';
import { standingClaims } from '../../records/claims/claims.ts';
import { withoutRepeats } from '../../records/memories/repeats.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { usageIn, type Usage } from '../../records/search/usage.ts';
import { rulesOf, type Rule } from './constraints.ts';
import { matchConstraint } from './match-constraint.ts';
import { matchRejectedPath } from './match-rejected.ts';
import { matchValue } from './match-value.ts';
import type { Conflict, Match } from './match.ts';
import { meaningOfPlan } from './plan-meaning.ts';
import { stepsOf, type Step } from './plan.ts';
import { rejectedPathsOf, type RejectedPath } from './rejected-paths.ts';

type Scope = readonly string[] | null;

const BY_WORDS = 120;
/** Passages that lay down a rule are few, so so many are all read. */
const LAID_DOWN = 1_000;
const WORDS_SEARCHED = 32;
/** The model reads so many matches, and one more for each step. */
const COMPARED = 16;
/** Even a close paraphrase is seldom more alike, so what would stay weak with this is not worth the model's time. */
const AT_BEST = 0.8;
const SHOWN = 5;

function matchesOf(
  { store }: Core,
  projects: Scope,
  usage: Usage,
  steps: readonly Step[],
  nearTo: (step: Step) => StoredMemory[],
): Match[] {
  const known = new Map<string, { rejected: RejectedPath[]; rules: Rule[] }>();
  const laidDown = memo(store, `rules ${JSON.stringify(projects)}`, () =>
    (['constraint', 'rejected'] as const).flatMap((kind) =>
      selectMemories(store, { projects, passages: true, kind }, { limit: LAID_DOWN }),
    ),
  );
  return steps.flatMap((step) => {
    const near = new Map(nearTo(step).map((memory) => [memory.id, memory]));
    const synonyms = step.rewordings.flatMap(({ meant }) => meant);
    const words = [...step.proposes.values(), ...step.avoids.values(), ...synonyms].slice(0, WORDS_SEARCHED);
    const memories = [
      ...[...usage.closest(words, BY_WORDS), ...laidDown].filter(({ id }) => !near.has(id)),
      ...near.values(),
    ];
    return memories.flatMap((memory) => {
      const isNoise = memory.noise && memory.status !== 'superseded';
      if (memory.confidence < BANDS.inferred || isNoise || memory.status === 'abandoned') return [];
      const read = known.get(memory.id) ?? { rejected: rejectedPathsOf(store, memory), rules: rulesOf(memory) };
      known.set(memory.id, read);
      return [
        ...read.rejected.flatMap((path) => matchRejectedPath(usage, path, step, near.has(memory.id)) ?? []),
        ...standingClaims(store, memory.id).flatMap((claim) =>
          memory.branch ? [] : (matchValue(memory, claim, step) ?? []),
        ),
        ...read.rules.flatMap((rule) => matchConstraint(rule, step, near.has(memory.id)) ?? []),
      ];
    });
  });
}

/** The constraints that a plan would break, and the things given up that it would bring back. It must be redacted. */
export async function findConflicts(
  core: Core,
  projects: Scope,
  plan: string,
  keywordsOnly = false,
  usage = usageIn(core.store, projects),
): Promise<{ conflicts: Conflict[]; note?: string }> {
  const steps = stepsOf(plan);
  const texts = steps.map(({ text }) => text);
  const meaning = keywordsOnly ? undefined : await meaningOfPlan(core, projects, texts);
  const matched = matchesOf(core, projects, usage, steps, ({ text }) => meaning?.near(text) ?? [])
    .filter((match) => Math.max(match.strength(), meaning ? match.strength(() => AT_BEST) : 0) >= 1)
    .sort((a, b) => b.strength() - a.strength());
  const likely: Match[] = [];
  for (const match of matched) {
    if (likely.length < COMPARED + steps.length && !match.isCleared?.()) likely.push(match);
  }
  const likeness = await meaning?.compare(
    likely.flatMap((match) => match.texts),
    likely.flatMap((match) => match.words),
  );
  const conflicts = likely
    .map(({ memory, why, strength }) => ({ memory, why, score: strength(likeness) }))
    .filter(({ score }) => score >= 1)
    .sort((a, b) => b.score - a.score);
  return { conflicts: withoutRepeats(conflicts, SHOWN), note: likeness ? undefined : 'Checked by keyword only.' };
}
