// Fits the ranking's weights: a softmax over each question's candidates, which should put its mass on the answers.
import { scoreOf, type Signals } from '../main/core/records/search/signals.ts';
import type { Weights } from '../main/core/records/search/weights.ts';

export interface Example {
  readonly set: string;
  readonly project: string;
  readonly candidates: readonly { readonly signals: Signals; readonly isAnswer: boolean }[];
}

const STEPS = 200;
const RATE = 0.02;
/** A lead of 0.1 in the score about doubles the odds. */
const SHARPNESS = 7.5;
const DECAY = 0.02;

/** Adam, from zero, with a rate that falls to nothing. */
function descend(size: number, rate: number, gradientAt: (point: Float64Array) => Float64Array): Float64Array {
  const [point, drift, spread] = [new Float64Array(size), new Float64Array(size), new Float64Array(size)];
  for (let step = 1; step <= STEPS; step++) {
    gradientAt(point).forEach((slope, i) => {
      const along = (drift[i] = 0.9 * (drift[i] as number) + 0.1 * slope) / (1 - 0.9 ** step);
      const scale = (spread[i] = 0.99 * (spread[i] as number) + 0.01 * slope ** 2) / (1 - 0.99 ** step);
      point[i] = (point[i] as number) - (rate * (1 - step / STEPS) * along) / (Math.sqrt(scale) + 1e-9);
    });
  }
  return point;
}

function chances(scores: readonly number[]): number[] {
  const highest = Math.max(...scores);
  const odds = scores.map((score) => Math.exp(SHARPNESS * (score - highest)));
  const total = odds.reduce((sum, each) => sum + each, 0);
  return odds.map((each) => each / total);
}

/** The named weights start from zero, and the others stay. Each set counts the same, whatever its size. */
export function fit(examples: readonly Example[], names: readonly (keyof Weights)[], others: Weights): Weights {
  const withValues = (values: ArrayLike<number>): Weights => ({
    ...others,
    ...Object.fromEntries(names.map((name, i) => [name, values[i] ?? 0])),
  });
  const fixed = withValues([]);
  const sets = Map.groupBy(
    examples.filter(({ candidates }) => candidates.some(({ isAnswer }) => isAnswer)),
    ({ set }) => set,
  );
  const lists = [...sets.values()].flatMap((set) =>
    set.map(({ candidates }) => ({
      share: 1 / (set.length * sets.size),
      rows: candidates.map(({ signals, isAnswer }) => ({
        isAnswer,
        base: scoreOf(signals, fixed),
        values: names.flatMap((name, at) => (signals[name] ? { at, value: signals[name] } : [])),
      })),
    })),
  );
  const values = descend(names.length, RATE, (point) => {
    const gradient = point.map((value) => DECAY * value);
    for (const { share, rows } of lists) {
      const scores = rows.map((row) =>
        row.values.reduce((sum, { at, value }) => sum + value * (point[at] as number), row.base),
      );
      const given = chances(scores);
      const wanted = chances(scores.map((score, i) => (rows[i]?.isAnswer ? score : -Infinity)));
      rows.forEach((row, i) => {
        const error = share * SHARPNESS * ((given[i] as number) - (wanted[i] as number));
        for (const { at, value } of row.values) gradient[at] = (gradient[at] as number) + error * value;
      });
    }
    return gradient;
  });
  return withValues(values);
}

/** From 1, by score alone. */
export function placeOfAnswer({ candidates }: Example, weights: Weights): number {
  const scored = candidates.map(({ signals, isAnswer }) => ({ isAnswer, score: scoreOf(signals, weights) }));
  return scored.sort((a, b) => b.score - a.score).findIndex(({ isAnswer }) => isAnswer) + 1 || Infinity;
}
