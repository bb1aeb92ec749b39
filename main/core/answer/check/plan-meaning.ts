import { toFailure } from '../../../../shared/errors.ts';
import type { Core } from '../../base/core/core.ts';
import { modelFolder } from '../../base/embedding/model.ts';
import { memo } from '../../base/store/memo.ts';
import { memoryNumbers } from '../../records/memories/query.ts';
import { memoriesByNo } from '../../records/memories/read.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { prepareMeaning } from '../../records/search/meaning.ts';
import type { Scope } from '../../records/search/scope.ts';
import { shortlistByBoth } from '../../records/search/shortlist.ts';
import { dot } from '../../records/search/vectors/vectors.ts';
import { wordVector } from '../../records/search/vocabulary.ts';
import { stem } from '../../text/words.ts';
import type { Likeness } from './match.ts';

/** What the model makes of a plan. Each text is embedded once. */
export interface PlanMeaning {
  /** The constraints and the things given up that are close to a step. */
  near(step: string): StoredMemory[];
  /** Undefined if the model has stopped answering. */
  compare(texts: readonly string[], words: readonly string[]): Promise<Likeness | undefined>;
}

const STEPS_SEARCHED = 12;
const NEAREST = 24;
const RESCORED = 100;
const NEAR = 0.35;

function scopeOfWarnings({ store }: Core, projects: readonly string[] | null): Scope {
  const numbers = [
    ...new Set([
      ...[false, true].flatMap((passages) =>
        memoryNumbers(store, { projects, passages, kind: ['constraint', 'rejected'] }),
      ),
      ...memoryNumbers(store, { projects, status: 'superseded' }),
    ]),
  ];
  const has = new Uint8Array(numbers.reduce((last, no) => Math.max(last, no), 0) + 1);
  for (const no of numbers) has[no] = 1;
  return { size: numbers.length, has };
}

/** Undefined where there is no model. The steps must be redacted. */
export async function meaningOfPlan(
  core: Core,
  projects: readonly string[] | null,
  steps: readonly string[],
): Promise<PlanMeaning | undefined> {
  const { store } = core;
  const vectors = new Map<string, Float32Array>();
  const embed = async (texts: readonly string[]): Promise<boolean> => {
    const fresh = [...new Set(texts)].filter((text) => !vectors.has(text));
    try {
      const made = fresh.length > 0 ? await core.embedder.embed(fresh, { urgent: true }) : [];
      made.forEach((vector, i) => vectors.set(fresh[i] as string, vector));
      return true;
    } catch (error) {
      if (toFailure(error).code === 'unavailable') return false;
      throw error;
    }
  };
  if (!modelFolder(core.paths) || !(await embed(steps.slice(0, STEPS_SEARCHED)))) return undefined;
  const scope =
    (await prepareMeaning(core, false)) === undefined
      ? memo(store, `warnings ${JSON.stringify(projects)}`, () => scopeOfWarnings(core, projects))
      : undefined;
  return {
    near(step) {
      const vector = vectors.get(step);
      if (!vector || !scope?.size) return [];
      const nearest = [...shortlistByBoth(store, scope, [], vector, NEAREST, RESCORED)];
      return memoriesByNo(
        store,
        nearest.flatMap(([no, similarity = 0]) => (similarity >= NEAR ? no : [])),
      );
    },
    async compare(texts, words) {
      for (const word of words) {
        const stored = scope && wordVector(store, stem(word));
        if (stored) vectors.set(word, stored);
      }
      if (!(await embed([...texts, ...words]))) return undefined;
      return (a, b) => dot(vectors.get(a) as Float32Array, vectors.get(b) as Float32Array);
    },
  };
}
