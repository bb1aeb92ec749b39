import { BANDS } from '../../../../shared/confidence.ts';
import type { Core } from '../../base/core/core.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { usageIn, type Usage } from '../../records/search/usage.ts';
import { withoutRepeats, type Pick } from '../context/pack.ts';
import { rulesOf, type Rule } from './constraints.ts';
import { breach } from './match-constraint.ts';
import { comeback } from './match-rejected.ts';
import type { Suspicion } from './match.ts';
import { meaningOfPlan } from './plan-meaning.ts';
import { stepsOf, type Step } from './plan.ts';
import { bansOf, type Ban } from './rejected-paths.ts';

type Scope = readonly string[] | null;

const BY_WORDS = 120;
const WORDS_SEARCHED = 32;
/** The model reads so many suspicions, and one more for each step. */
const COMPARED = 16;
/** Even a close paraphrase is seldom more alike, so what would stay weak with this is not worth the model's time. */
const AT_BEST = 0.8;
const SHOWN = 5;

function suspicionsOf(
  { store }: Core,
  usage: Usage,
  steps: readonly Step[],
  nearTo: (step: Step) => StoredMemory[],
): Suspicion[] {
  const known = new Map<string, { bans: Ban[]; rules: Rule[] }>();
  return steps.flatMap((step) => {
    const near = new Map(nearTo(step).map((memory) => [memory.id, memory]));
    const words = [...step.proposes.values(), ...step.avoids.values()].slice(0, WORDS_SEARCHED);
    const memories = [...usage.closest(words, BY_WORDS).filter(({ id }) => !near.has(id)), ...near.values()];
    return memories.flatMap((memory) => {
      if (memory.confidence < BANDS.inferred || memory.noise || memory.status === 'abandoned') return [];
      const read = known.get(memory.id) ?? { bans: bansOf(store, memory), rules: rulesOf(memory) };
      known.set(memory.id, read);
      return [
        ...read.bans.flatMap((ban) => comeback(usage, ban, step, near.has(memory.id)) ?? []),
        ...read.rules.flatMap((rule) => breach(rule, step, near.has(memory.id)) ?? []),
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
): Promise<{ conflicts: Pick[]; note?: string }> {
  const steps = stepsOf(plan);
  const texts = steps.map(({ text }) => text);
  const meaning = keywordsOnly ? undefined : await meaningOfPlan(core, projects, texts);
  const suspected = suspicionsOf(core, usage, steps, ({ text }) => meaning?.near(text) ?? [])
    .filter((suspicion) => Math.max(suspicion.strength(), meaning ? suspicion.strength(() => AT_BEST) : 0) >= 1)
    .sort((a, b) => b.strength() - a.strength());
  const likely: Suspicion[] = [];
  for (const suspicion of suspected) {
    if (likely.length < COMPARED + steps.length && !suspicion.isCleared?.()) likely.push(suspicion);
  }
  const likeness = await meaning?.compare(
    likely.flatMap((suspicion) => suspicion.texts),
    likely.flatMap((suspicion) => suspicion.words),
  );
  const conflicts = likely
    .map(({ memory, why, strength }) => ({ memory, why, score: strength(likeness) }))
    .filter(({ score }) => score >= 1)
    .sort((a, b) => b.score - a.score);
  return { conflicts: withoutRepeats(conflicts, SHOWN), note: likeness ? undefined : 'Checked by keyword only.' };
}
